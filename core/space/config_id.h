#pragma once

#include "core/space/row_source.h"

namespace ks {

/// An ID is a hash, so finding one means hashing rows until it turns up.
constexpr std::uint64_t idSearchLimit = 200'000'000;

/// Whether the text is an ID, or its start with at least four digits.
bool looksLikeId(std::string_view text);

/// The config that `name=value` words or one ID stand for. An ID must be of one of the rows.
Config parseConfigOrId(const Rows& rows, std::span<const std::string> words, const Progress& progress = {});

/// The number of the first row whose ID is, or starts with, `id`. Text that is no ID is an Error, and so is not
/// finding it in the first idSearchLimit rows of more.
std::optional<Count> findId(const Rows& rows, std::string_view id, const Progress& progress = {});

} // namespace ks
