#pragma once

#include "core/spec/source_outline.h"

#include <optional>
#include <span>

namespace ks {

struct TunableMacro {
    std::string name;
    std::optional<std::int64_t> defaultValue;
    bool isSwitch = false; ///< Only #if reads it.
};

struct SourceMacros {
    /// Names that the source uses and nothing declares, and integer macros that it defines only under their #ifndef.
    std::vector<TunableMacro> tunable;
    /// Integer macros that it always defines, so that a spec cannot.
    std::vector<std::string> fixed;
};

/// A guess from the spelling alone, in the order of first use.
SourceMacros findMacros(std::span<const SourcePiece> pieces);

} // namespace ks
