#pragma once

#include "core/measure/messages.h"

namespace ks::opencl {

/// Parsing the 14,000 declarations of OpenCL's built-in functions is most of a small kernel's compile in PoCL 3.1.
/// This gives the driver's own header less the functions that a source never names, which yields the same code.
class BuiltinDeclarations {
public:
    /// Keeps the driver from reading the whole header.
    static constexpr std::string_view option = "-D_OPENCL_H_";

    /// Nothing for any driver but Debian 12's, whose header is known.
    static std::optional<BuiltinDeclarations> of(const DeviceInfo& device);

    /// To go above the source. It lacks a function whose name only `##` forms, so a failed compile proves nothing.
    std::string namedIn(std::string_view source) const;

private:
    struct Piece {
        std::string function; ///< Empty for text that always stays.
        std::string text;
    };

    std::vector<Piece> m_pieces;
};

} // namespace ks::opencl
