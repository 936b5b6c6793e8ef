#pragma once

#include "core/space/config.h"

#include <functional>

namespace ks {

/// A config's text as one piece a dimension. From row to row, only the pieces from the first change on are copied.
class RowText {
public:
    /// Gives a piece, which must not be empty.
    using Piece = std::function<std::string(std::size_t dimension, const Value& value)>;

    RowText(const KernelSpec& spec, const std::string& prefix, Piece piece);

    /// Gives the length of the text that stays as it was.
    std::size_t update(const Config& config);
    std::string_view text() const { return {m_text.data(), m_offsets.back()}; }

private:
    const KernelSpec& m_spec;
    Piece m_piece;
    std::vector<std::vector<std::string>> m_pieces;
    Config m_config;
    std::vector<std::size_t> m_offsets;
    std::string m_text;
};

/// Gives the IDs of rows in turn, hashing only from where a row's text differs from the last one's.
class IdMaker {
public:
    explicit IdMaker(const KernelSpec& spec);
    ~IdMaker();

    /// Valid until the next call.
    std::string_view idOf(const Config& config);

private:
    struct HashState;

    RowText m_message;
    std::vector<HashState> m_states; ///< Before each 64-byte block of the message.
    std::string m_id = "c1-0123456789abcdef";
};

} // namespace ks
