#pragma once

#include "core/measure/frames.h"
#include "core/measure/messages.h"

#include <set>

namespace ks {

/// Turns requests into bytes for one worker process, sending each Blob only the first time.
class RequestEncoder {
public:
    std::string encode(const Request& request);

private:
    std::set<std::string> m_sent;
};

/// Takes a worker's input in pieces of any size.
class RequestDecoder {
public:
    void feed(std::string_view bytes) { m_frames.feed(bytes); }
    std::optional<Request> next();

private:
    FrameDecoder m_frames;
    std::map<std::string, Blob> m_blobs;
};

std::string encodeReply(const Reply& reply);

/// Takes a worker's output in pieces of any size.
class ReplyDecoder {
public:
    void feed(std::string_view bytes) { m_frames.feed(bytes); }
    /// The next whole reply, if one has come. Throws Error for another version's bytes, or for nobody's.
    std::optional<Reply> next();

private:
    FrameDecoder m_frames;
};

} // namespace ks
