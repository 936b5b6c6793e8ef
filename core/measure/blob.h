#pragma once

#include "core/base/sha256.h"

#include <memory>

namespace ks {

/// Bytes known by their hash: cheap to copy, to compare and to key by, and sent to a worker only once.
class Blob {
public:
    Blob() = default;
    explicit Blob(std::string bytes)
        : m_hash(sha256Hex(bytes)), m_bytes(std::make_shared<const std::string>(std::move(bytes)))
    {}

    explicit operator bool() const { return m_bytes != nullptr; }
    const std::string& hash() const { return m_hash; }
    std::string_view bytes() const { return m_bytes ? *m_bytes : std::string_view(); }

    friend bool operator==(const Blob& a, const Blob& b) { return a.m_hash == b.m_hash; }

private:
    std::string m_hash;
    std::shared_ptr<const std::string> m_bytes;
};

} // namespace ks
