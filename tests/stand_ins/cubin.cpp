#include "tests/stand_ins/cubin.h"

#include <elf.h>

#include <cstring>
#include <string_view>
#include <vector>

namespace ks::stand_in {
namespace {

template <class T>
T load(const char* at)
{
    T value;
    std::memcpy(&value, at, sizeof value);
    return value;
}

/// An attribute is a format byte, a kind byte and 16 bits, which in one format give the size of what follows.
void readParameters(std::string_view attributes, Kernel& kernel)
{
    constexpr char sizedFormat = 0x04;
    constexpr char parameterKind = 0x17;
    for (const char* at = attributes.begin(); at < attributes.end();) {
        if (at[0] == sizedFormat && at[1] == parameterKind)
            kernel.parameterSizes[load<std::uint16_t>(at + 8)] = load<std::uint32_t>(at + 12) >> 18;
        at += 4 + (at[0] == sizedFormat ? load<std::uint16_t>(at + 2) : 0);
    }
}

} // namespace

std::optional<Cubin> readCubin(const char* image)
{
    if (std::strncmp(image, ELFMAG, SELFMAG) != 0)
        return std::nullopt;
    const auto header = load<Elf64_Ehdr>(image);
    std::vector<Elf64_Shdr> sections(header.e_shnum);
    std::memcpy(sections.data(), image + header.e_shoff, sections.size() * sizeof(Elf64_Shdr));

    Cubin cubin;
    for (const Elf64_Shdr& section : sections) {
        const std::string name = image + sections[header.e_shstrndx].sh_offset + section.sh_name;
        const std::string kernel = name.substr(name.rfind('.') + 1);
        if (name == ".nv.info." + kernel) {
            cubin.kernels[kernel].name = kernel;
            readParameters({image + section.sh_offset, section.sh_size}, cubin.kernels[kernel]);
        } else if (name == ".nv.shared." + kernel) {
            cubin.kernels[kernel].staticSharedBytes = static_cast<int>(section.sh_size);
        }
        for (std::size_t at = 0; section.sh_type == SHT_SYMTAB && at < section.sh_size; at += sizeof(Elf64_Sym)) {
            const auto symbol = load<Elf64_Sym>(image + section.sh_offset + at);
            if (ELF64_ST_TYPE(symbol.st_info) == STT_OBJECT)
                cubin.variableSizes[image + sections[section.sh_link].sh_offset + symbol.st_name] = symbol.st_size;
        }
    }
    return cubin;
}

} // namespace ks::stand_in
