#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ks {

/// Rises with every change to a message, or to a type inside one.
constexpr std::uint16_t protocolVersion = 1;

enum class FrameKind : std::uint16_t { Message, Blob };

struct Frame {
    FrameKind kind = FrameKind::Message;
    std::string payload;
};

void appendFrame(std::string& stream, FrameKind kind, std::string_view payload);

/// Cuts a stream into frames. It skips text before the first, such as a login script's greeting.
class FrameDecoder {
public:
    void feed(std::string_view bytes);
    std::optional<Frame> next();

private:
    bool findFirstFrame();

    std::string m_pending;
    std::size_t m_read = 0;
    bool m_started = false;
};

} // namespace ks
