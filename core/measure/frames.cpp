#include "core/measure/frames.h"

#include "core/base/error.h"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <cstring>

namespace ks {
namespace {

static_assert(std::endian::native == std::endian::little, "frames and buffers are little-endian");

constexpr std::array<char, 4> magic{'\xF5', 'K', 'S', 'W'}; // No UTF-8 text holds the first byte.
constexpr std::size_t longestGreeting = 1 << 16;

/// The same in every version, so that any two can tell that they differ.
struct Header {
    std::array<char, 4> mark = magic;
    std::uint16_t version = protocolVersion;
    FrameKind kind = FrameKind::Message;
    std::uint64_t size = 0;
};

[[noreturn]] void throwStrayBytes()
{
    throw Error("the worker's channel holds bytes that are no message; does something else print to it?");
}

} // namespace

void appendFrame(std::string& stream, FrameKind kind, std::string_view payload)
{
    const Header header{.kind = kind, .size = payload.size()};
    stream.append(reinterpret_cast<const char*>(&header), sizeof header).append(payload);
}

void FrameDecoder::feed(std::string_view bytes)
{
    m_pending.erase(0, m_read).append(bytes);
    m_read = 0;
}

bool FrameDecoder::findFirstFrame()
{
    const std::size_t start = m_pending.find(magic.data(), 0, magic.size());
    m_started = start != std::string::npos;
    if (m_started)
        m_read = start;
    else if (m_pending.size() > longestGreeting)
        throwStrayBytes();
    return m_started;
}

std::optional<Frame> FrameDecoder::next()
{
    Header header;
    if ((!m_started && !findFirstFrame()) || m_pending.size() - m_read < sizeof header)
        return std::nullopt;
    std::memcpy(&header, m_pending.data() + m_read, sizeof header);
    if (header.mark != magic)
        throwStrayBytes();
    if (header.version != protocolVersion) {
        throw Error(fmt::format("version mismatch: the other side speaks protocol {} and this one {}; install the "
                                "same release of Kernelscope on both",
                                header.version, protocolVersion));
    }
    const std::size_t start = m_read + sizeof header;
    if (m_pending.size() - start < header.size)
        return std::nullopt;
    m_read = start + header.size;
    return Frame{header.kind, m_pending.substr(start, header.size)};
}

} // namespace ks
