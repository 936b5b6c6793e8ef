#pragma once

#include "core/base/error.h"
#include "core/mapping/mapping_file.h"

namespace google::protobuf {
class Message;
}

namespace ks {

/// What speaks against some contents being one layout's message.
struct MessageReading {
    bool isParsed = false;
    std::pair<int, int> reached; ///< The line and column at which parsing text ended in an error.
    std::vector<Error> faults;

    /// The layout that read further, or with fewer faults, is the one that the file was meant to have.
    bool isCloserThan(const MessageReading& other) const;
};

/// Stricter than protobuf: unknown fields and a z without a y are faults too.
MessageReading readMessage(google::protobuf::Message& message, const std::string& contents, Encoding encoding,
                           const std::filesystem::path& file);

} // namespace ks
