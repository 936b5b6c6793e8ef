#include "core/run/job/data_file.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <QRegularExpression>
#include <QtEndian>

#include <fmt/core.h>

namespace ks {
namespace {

constexpr std::string_view npyMagic = "\x93NUMPY";

struct NpyHeader {
    std::size_t size = 0; ///< From the file's start to its first element.
    QString text;
};

std::optional<NpyHeader> findHeader(std::string_view bytes)
{
    constexpr std::size_t lengthOffset = 8;
    if (!bytes.starts_with(npyMagic) || bytes.size() < lengthOffset + 4)
        return std::nullopt;
    const bool isVersion1 = bytes[npyMagic.size()] == 1;
    const std::size_t start = lengthOffset + (isVersion1 ? 2 : 4);
    const std::size_t length = isVersion1 ? qFromLittleEndian<quint16>(&bytes[lengthOffset])
                                          : qFromLittleEndian<quint32>(&bytes[lengthOffset]);
    if (length > UINT16_MAX || start + length > bytes.size())
        return std::nullopt;
    return NpyHeader{start + length, QString::fromLatin1(bytes.substr(start, length))};
}

} // namespace

bool DataFile::holds(ElementType type) const
{
    const std::size_t size = sizeOf(type);
    if (numpyType.empty())
        return elements.bytes().size() % size == 0;
    const bool isUnknownToNumpy = type == ElementType::BF16 || (isFloat(type) && size == 1);
    const std::string kinds = isUnknownToNumpy ? "uVf" : nameOf(type)[0] + std::string(size == 1 ? "b" : "");
    const bool isHalf = numpyType == "f2";
    return kinds.find(numpyType[0]) != kinds.npos && numpyType.substr(1) == std::to_string(size) &&
           isHalf == (type == ElementType::F16);
}

DataFile parseNpy(std::string bytes, const std::filesystem::path& path)
{
    static const QRegularExpression typePattern(R"('descr':\s*'([<>|=])([a-zA-Z])(\d{1,2})')");
    static const QRegularExpression shapePattern(R"('shape':\s*\(([\d\s,L]{0,1000})\))");
    static const QRegularExpression fortranPattern(R"('fortran_order':\s*True)");
    static const QRegularExpression numberPattern(R"(\d+)");

    const auto header = findHeader(bytes);
    const auto shape = shapePattern.match(header ? header->text : "");
    if (!shape.hasMatch())
        throw Error("this is no .npy file, or its header is damaged", {path});
    const auto type = typePattern.match(header->text);
    if (!type.hasMatch())
        throw Error("the array does not hold plain numbers", {path});
    if (type.captured(1) == ">")
        throw Error("the array is big-endian; save it little-endian", {path});

    Count expectedBytes = type.captured(3).toULongLong();
    int longAxes = 0;
    for (const QRegularExpressionMatch& digits : numberPattern.globalMatch(shape.captured(1))) {
        const Count extent = *Count::parse(digits.captured().toStdString());
        expectedBytes *= extent;
        longAxes += extent > 1;
    }
    if (longAxes > 1 && header->text.contains(fortranPattern))
        throw Error("the array is in Fortran order; save a.ravel('C') or a.ravel('F'), as the kernel reads it", {path});
    bytes.erase(0, header->size);
    if (expectedBytes != bytes.size()) {
        throw Error(fmt::format("the array's shape needs {}, but the file holds {}", countOf(expectedBytes, "byte"),
                                groupDigits(bytes.size())),
                    {path});
    }
    return {Blob(std::move(bytes)), (type.captured(2) + type.captured(3)).toStdString()};
}

DataFile readDataFile(const std::filesystem::path& path)
{
    std::string bytes = readFile(path, maxDataBytes);
    if (path.extension() == ".npy" || bytes.starts_with(npyMagic))
        return parseNpy(std::move(bytes), path);
    const std::string ending = lowerCase(path.extension().string());
    if (bytes.starts_with("PK\3\4") || ending == ".txt" || ending == ".csv")
        throw Error("an archive or a text is not raw elements; save the one array with numpy.save, as .npy", {path});
    return {Blob(std::move(bytes))};
}

} // namespace ks
