#include "core/space/row_text.h"

// OpenSSL's newer interface cannot copy a hash's state without allocating, which costs more than the hashing saved.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace ks {

RowText::RowText(const KernelSpec& spec, const std::string& prefix, Piece piece)
    : m_spec(spec), m_piece(std::move(piece)), m_config(spec.dimensions.size(), UINT32_MAX),
      m_offsets(spec.dimensions.size() + 1, prefix.size()), m_text(prefix)
{
    for (const Dimension& dimension : spec.dimensions)
        m_pieces.emplace_back(dimension.values.size());
}

std::size_t RowText::update(const Config& config)
{
    const std::size_t first = std::ranges::mismatch(config, m_config).in1 - config.begin();
    std::size_t end = m_offsets[first];
    for (std::size_t i = first; i < config.size(); ++i) {
        std::string& piece = m_pieces[i][config[i]];
        if (piece.empty())
            piece = m_piece(i, m_spec.dimensions[i].values[config[i]]);
        if (end + piece.size() > m_text.size())
            m_text.resize(2 * (end + piece.size()));
        std::memcpy(m_text.data() + end, piece.data(), piece.size());
        end += piece.size();
        m_offsets[i + 1] = end;
        m_config[i] = config[i];
    }
    return m_offsets[first];
}

struct IdMaker::HashState : SHA256_CTX {};

IdMaker::IdMaker(const KernelSpec& spec)
    : m_message(
          spec, idPreamble(spec),
          [&spec](std::size_t i, const Value& value) { return spec.dimensions[i].name + '=' + toText(value) + '\n'; }),
      m_states(1)
{
    SHA256_Init(m_states.data());
}

IdMaker::~IdMaker() = default;

std::string_view IdMaker::idOf(const Config& config)
{
    m_states.resize(std::min(m_states.size(), m_message.update(config) / SHA256_CBLOCK + 1));
    std::string_view rest = m_message.text().substr((m_states.size() - 1) * SHA256_CBLOCK);
    HashState state = m_states.back();
    for (; rest.size() >= SHA256_CBLOCK; rest.remove_prefix(SHA256_CBLOCK)) {
        SHA256_Update(&state, rest.data(), SHA256_CBLOCK);
        m_states.push_back(state);
    }
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256_Update(&state, rest.data(), rest.size());
    SHA256_Final(digest.data(), &state);

    constexpr std::string_view digits = "0123456789abcdef";
    char* next = m_id.data() + 3;
    for (const unsigned char byte : std::span(digest).first(8)) {
        *next++ = digits[byte >> 4];
        *next++ = digits[byte & 15];
    }
    return m_id;
}

} // namespace ks
