#include "core/measure/worker/truth.h"

#include "core/base/text.h"
#include "core/measure/elements.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace {

bool isAll(std::string_view bytes, std::uint8_t byte)
{
    return bytes.find_first_not_of(static_cast<char>(byte)) == std::string_view::npos;
}

std::string describe(const Mismatch& mismatch, const Buffer& buffer, std::string_view actual,
                     const Expectation& expectation, Tolerance tolerance, std::size_t pass)
{
    const std::size_t size = sizeOf(buffer.type);
    const bool unwritten =
        buffer.isPoisoned() && isAll(actual.substr(mismatch.first * size, size), poisonOf(buffer.type, pass));
    std::string text = fmt::format("{} is wrong in {} of {}, first at index {}: expected {}, got {}", buffer.name,
                                   groupDigits(mismatch.count), countOf(buffer.length, "element"), mismatch.first,
                                   elementText(buffer.type, expectation.elements(), mismatch.first),
                                   elementText(buffer.type, actual, mismatch.first));
    if (unwritten)
        return text + ", the poison in an element that is never written";
    if (tolerance.relative > 0 || tolerance.absolute > 0)
        text += fmt::format(" (rtol {:.2g}, atol {:.2g})", tolerance.relative, tolerance.absolute);
    return text;
}

} // namespace

bool Truth::needsReference(const Job& job)
{
    return job.reference &&
           std::ranges::any_of(job.buffers, [](const Buffer& buffer) { return buffer.isOutput() && !buffer.expected; });
}

std::string Truth::keyOf(const Job& job)
{
    std::string key = job.referenceKey;
    if (key.empty() && job.reference)
        key = canonicalBytes(job.reference->unit);
    if (job.reference)
        key += canonicalBytes(job.reference->launches);
    for (const Buffer& buffer : job.buffers)
        key += buffer.role == BufferRole::In || buffer.isOutput() ? canonicalBytes(buffer) : "zeros";
    return key;
}

Truth::Truth(const Job& job, LoadedProgram* reference)
{
    m_passes.push_back(collect(job, reference, 0));
    const auto outputs = static_cast<std::size_t>(std::ranges::count_if(job.buffers, &Buffer::isOutput));
    m_complete = outputs > 0 && m_passes[0].size() == outputs;
    if (std::ranges::any_of(m_passes[0], [&](const auto& output) { return holdsPoison(output.first, job); }))
        m_passes.push_back(collect(job, reference, 1));
    for (const auto& [index, expectation] : m_passes[0])
        validate(index, job);
}

Truth::Outputs Truth::collect(const Job& job, LoadedProgram* reference, std::size_t pass)
{
    if (reference) {
        reference->resetInputs();
        reference->runChecked(pass);
    }
    Outputs outputs;
    for (std::size_t index = 0; index < job.buffers.size(); ++index) {
        const Buffer& buffer = job.buffers[index];
        if (!buffer.isOutput() || !(buffer.expected || reference))
            continue;
        std::string elements(buffer.expected.bytes());
        if (!buffer.expected)
            reference->read(index, elements);
        if (elements.size() != buffer.bytes()) {
            throw Error(fmt::format("{} has {}, but its expected data has {}", buffer.name,
                                    countOf(buffer.length, "element"), elements.size() / sizeOf(buffer.type)));
        }
        outputs.emplace(index, Expectation(buffer.type, std::move(elements)));
    }
    return outputs;
}

bool Truth::holdsPoison(std::size_t index, const Job& job) const
{
    const Buffer& buffer = job.buffers[index];
    if (isFloat(buffer.type) || !buffer.isPoisoned())
        return false;
    const std::string_view elements = m_passes[0].at(index).elements();
    const std::size_t size = sizeOf(buffer.type);
    for (std::size_t at = 0; at < elements.size(); at += size) {
        if (isAll(elements.substr(at, size), poisonOf(buffer.type, 0)))
            return true;
    }
    return false;
}

void Truth::validate(std::size_t index, const Job& job) const
{
    const Buffer& buffer = job.buffers[index];
    const Mismatch& notNumbers = m_passes[0].at(index).notNumbers();
    const std::string where =
        fmt::format("{} of {}, first at index {}", countOf(notNumbers.count, "element"), buffer.name, notNumbers.first);
    if (buffer.expected && notNumbers.count > 0)
        throw Error(fmt::format("the expected data holds NaN for {}", where));

    constexpr std::string_view advice = "if it adds to that output or writes only a part, give the output fill = 0";
    bool unwritten = buffer.isPoisoned() && buffer.length > 0;
    for (std::size_t pass = 0; pass < m_passes.size(); ++pass)
        unwritten = unwritten && isAll(m_passes[pass].at(index).elements(), poisonOf(buffer.type, pass));
    if (unwritten)
        throw Error(fmt::format("the reference leaves {} unwritten; {}", buffer.name, advice));
    if (notNumbers.count > 0)
        throw Error(fmt::format("the reference leaves NaN in {}; {}", where, advice));
}

std::uint64_t Truth::bytes() const
{
    std::uint64_t total = 0;
    for (const auto& [index, expectation] : m_passes[0])
        total += expectation.elements().size();
    return total * (m_passes.size() + 1);
}

std::optional<std::string> Truth::faultOf(LoadedProgram& program, const Tolerances& tolerances)
{
    const auto bufferAt = [&](std::size_t index) -> const Buffer& { return program.buffers()[index]->buffer(); };
    // Beside a float output, the tolerances are meant for it, and integers such as indices stay exact.
    const bool anyFloat =
        std::ranges::any_of(m_passes[0], [&](const auto& output) { return isFloat(bufferAt(output.first).type); });

    for (std::size_t pass = 0; pass < m_passes.size(); ++pass) {
        if (pass > 0)
            program.resetInputs();
        program.runChecked(pass);
        for (const auto& [index, expectation] : m_passes[pass]) {
            const Buffer& buffer = bufferAt(index);
            std::string& actual = m_actual[index];
            program.read(index, actual);
            const Tolerance tolerance =
                anyFloat && !isFloat(buffer.type) ? Tolerance() : expectation.tolerance(tolerances);
            if (const Mismatch mismatch = expectation.compare(actual, tolerance); mismatch.count > 0)
                return describe(mismatch, buffer, actual, expectation, tolerance, pass);
        }
    }
    return std::nullopt;
}

} // namespace ks
