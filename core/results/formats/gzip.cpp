#include "core/results/formats/gzip.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <fmt/core.h>
#include <libdeflate.h>
#define ZLIB_CONST
#include <zlib.h>

#include <cstring>
#include <memory>
#include <vector>

namespace ks {
namespace {

/// libdeflate is about three times as fast as zlib, but must know the size beforehand.
std::optional<std::string> unpackWithin(std::string_view packed, std::size_t size, std::size_t spare)
{
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!decompressor)
        throw std::bad_alloc();

    std::string text(size + spare, '\0');
    std::size_t filled = 0;
    while (isGzip(packed)) {
        std::size_t read = 0;
        std::size_t written = 0;
        if (libdeflate_gzip_decompress_ex(decompressor.get(), packed.data(), packed.size(), text.data() + filled,
                                          size - filled, &read, &written) != LIBDEFLATE_SUCCESS)
            return std::nullopt;
        packed.remove_prefix(read);
        filled += written;
    }
    text.resize(filled);
    return text;
}

/// Unpacks into a small buffer, only to count.
std::size_t unpackedSize(std::string_view packed, std::size_t limit)
{
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()), .avail_in = uInt(packed.size())};
    if (inflateInit2(&stream, 16 + MAX_WBITS) != Z_OK)
        throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);

    inflateValidate(&stream, 0); // libdeflate checks the sum afterwards.
    std::vector<Bytef> buffer(1 << 18);
    for (std::size_t size = 0; size <= limit;) {
        stream.next_out = buffer.data();
        stream.avail_out = buffer.size();
        const int state = inflate(&stream, Z_NO_FLUSH);
        size += buffer.size() - stream.avail_out;
        if (state == Z_STREAM_END && size <= limit && !isGzip(packed.substr(packed.size() - stream.avail_in)))
            return size;
        if (state == Z_STREAM_END)
            inflateReset(&stream);
        else if (state != Z_OK)
            throw Error(state == Z_BUF_ERROR ? "the gzip data is cut short" : "the gzip data is damaged");
    }
    throw Error(fmt::format("the file unpacks to more than the limit of {}", formatBytes(limit)));
}

} // namespace

bool isGzip(std::string_view bytes)
{
    return bytes.starts_with("\x1f\x8b");
}

std::string gunzip(std::string_view packed, std::size_t limit, std::size_t spare)
{
    // The last bytes state the size, but only of the last member and modulo 2^32, so it is no more than a first try.
    constexpr std::size_t plausibleRatio = 100;
    std::uint32_t stated = 0;
    if (packed.size() >= sizeof stated)
        std::memcpy(&stated, packed.end() - sizeof stated, sizeof stated);

    std::optional<std::string> text;
    if (stated <= std::min(limit, plausibleRatio * packed.size()))
        text = unpackWithin(packed, stated, spare);
    if (!text)
        text = unpackWithin(packed, unpackedSize(packed, limit), spare);
    if (!text)
        throw Error("the gzip data is damaged");
    return std::move(*text);
}

} // namespace ks
