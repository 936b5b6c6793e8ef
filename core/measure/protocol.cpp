#include "core/measure/protocol.h"

#include "core/base/error.h"

#define CEREAL_FUTURE_EXPERIMENTAL
#include <cereal/archives/adapters.hpp>
#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

#include <sstream>

// Binding the fields by name stops compiling when a type gains one, so none can be left out of a message or a key.
#define FIELDS(Type, ...)                                                                                              \
    template <class Archive>                                                                                           \
    static void serialize(Archive& archive, Type& whole) /* NOLINT(bugprone-macro-parentheses): a type */              \
    {                                                                                                                  \
        auto& [__VA_ARGS__] = whole;                                                                                   \
        archive(__VA_ARGS__);                                                                                          \
    }

namespace ks {

using Blobs = std::map<std::string, Blob>;

static void save(cereal::BinaryOutputArchive& archive, const Blob& blob)
{
    archive(blob.hash());
    if (blob)
        cereal::get_user_data<Blobs>(archive).emplace(blob.hash(), blob);
}

static void load(cereal::BinaryInputArchive& archive, Blob& blob)
{
    std::string hash;
    archive(hash);
    if (!hash.empty())
        blob = cereal::get_user_data<Blobs>(archive).at(hash);
}

template <class Archive>
static void serialize(Archive&, ListDevices&)
{}

FIELDS(Include, line, file)
FIELDS(SourceFile, name, text, includes)
FIELDS(Macro, name, value, isHiddenFromHeaders)
FIELDS(CompileUnit, language, files, macros, options, entries, symbols, capability, searchedFolders)
FIELDS(Buffer, name, role, type, length, data, fill, seed, modulo, expected, symbol)
FIELDS(Scalar, type, value)
FIELDS(BufferIndex, index)
FIELDS(Launch, entry, grid, block, cluster, sharedBytes, arguments)
FIELDS(Program, unit, launches)
FIELDS(Tolerances, relative, absolute)
FIELDS(Sampling, coldCache, warmup, repeats)
FIELDS(Job, kernel, reference, buffers, tolerances, sampling, referenceKey, sharedMacro)
FIELDS(KernelInfo, entry, loweredName, registers, sharedBytes, stackBytes, spillBytes, barriers, launchBound,
       parameterTypes)
FIELDS(Compiled, failure, log, binary, kernels, loweredSymbols, input, ptx)
FIELDS(DeviceInfo, index, model, driver, compiler, timer, note, isCpu, capability, multiprocessors, planeWidth,
       maxBlockThreads, maxBlock, maxGrid, sharedBytesPerBlock, sharedBytesOptIn, sharedBytesReserved,
       sharedBytesPerMultiprocessor, threadsPerMultiprocessor, blocksPerMultiprocessor, registersPerMultiprocessor,
       registersPerBlock, memoryBytes, maxBufferBytes, cacheBytes, clockHertz, peakBytesPerSecond, peakFlopsPerSecond)
FIELDS(Timing, median, low, high)
FIELDS(Measurement, status, timing, samples, verified, throttled, stoppedEarly, message, log)
FIELDS(OpenDevice, index, eventTimer)
FIELDS(CompileRequest, unit, capability, device, launches, listing)
FIELDS(Candidate, job, compiled, compiledReference)
FIELDS(MeasureRequest, candidate, bestMilliseconds)
FIELDS(RetimeRequest, finalists)
FIELDS(TimeReferenceRequest, job)
FIELDS(TraceRequest, candidate)
FIELDS(Hello, productVersion, host, backEnd, compiler)
FIELDS(DeviceList, devices, whyNone, unusable)
FIELDS(Samples, milliseconds)
FIELDS(Measured, measurements, replaceWorker)
FIELDS(Traced, trace, log)
FIELDS(Failure, message)
FIELDS(Crash, message)

namespace {

/// Adds the blobs that `value` names to `blobs`.
template <class T>
std::string toBytes(const T& value, Blobs& blobs)
{
    std::ostringstream stream;
    cereal::UserDataAdapter<Blobs, cereal::BinaryOutputArchive>(blobs, stream)(value);
    return std::move(stream).str();
}

template <class T>
std::string toBytes(const T& value)
{
    Blobs unused;
    return toBytes(value, unused);
}

template <class T>
T fromBytes(std::string bytes, Blobs& blobs)
try {
    std::istringstream stream(std::move(bytes));
    T value;
    cereal::UserDataAdapter<Blobs, cereal::BinaryInputArchive>(blobs, stream)(value);
    return value;
} catch (const std::exception&) {
    throw Error("a message to or from a worker is damaged");
}

template <class T>
T fromBytes(std::string bytes)
{
    Blobs none;
    return fromBytes<T>(std::move(bytes), none);
}

} // namespace

std::string canonicalBytes(const CompileUnit& unit)
{
    CompileUnit keyed = unit;
    keyed.searchedFolders.clear();
    return toBytes(keyed);
}

std::string canonicalBytes(const std::vector<Launch>& launches)
{
    return toBytes(launches);
}

std::string canonicalBytes(const Buffer& buffer)
{
    return toBytes(buffer);
}

std::string canonicalBytes(const Job& job)
{
    Job keyed = job;
    keyed.referenceKey.clear();
    keyed.kernel.unit.searchedFolders.clear();
    if (keyed.reference)
        keyed.reference->unit.searchedFolders.clear();
    return toBytes(keyed);
}

std::string encodeCompiled(const Compiled& compiled)
{
    return toBytes(compiled);
}

Compiled decodeCompiled(std::string_view bytes)
{
    return fromBytes<Compiled>(std::string(bytes));
}

std::string RequestEncoder::encode(const Request& request)
{
    Blobs named;
    const std::string message = toBytes(request, named);
    std::string stream;
    for (const auto& [hash, blob] : named) {
        if (m_sent.insert(hash).second)
            appendFrame(stream, FrameKind::Blob, blob.bytes());
    }
    appendFrame(stream, FrameKind::Message, message);
    return stream;
}

std::optional<Request> RequestDecoder::next()
{
    while (std::optional<Frame> frame = m_frames.next()) {
        if (frame->kind == FrameKind::Message)
            return fromBytes<Request>(std::move(frame->payload), m_blobs);
        const Blob blob(std::move(frame->payload));
        m_blobs.emplace(blob.hash(), blob);
    }
    return std::nullopt;
}

std::string encodeReply(const Reply& reply)
{
    std::string stream;
    appendFrame(stream, FrameKind::Message, toBytes(reply));
    return stream;
}

std::optional<Reply> ReplyDecoder::next()
{
    std::optional<Frame> frame = m_frames.next();
    if (!frame)
        return std::nullopt;
    return fromBytes<Reply>(std::move(frame->payload));
}

} // namespace ks
