#pragma once

#include "core/spec/bench_spec.h"
#include "core/spec/source_outline.h"
#include "core/spec/source_types.h"

#include <span>

namespace ks {

using SourceTokens = std::span<const SourceToken>;

struct KernelParameter {
    std::string name;
    ArgumentKind kind = ArgumentKind::Scalar;
    std::optional<VectorType> type; ///< Nothing for one that we do not know.
    bool isLocal = false;           ///< An OpenCL __local pointer.
};

struct TemplateParameter {
    enum class Kind { Type, Integer, Boolean };

    std::string name;
    Kind kind = Kind::Integer;
    std::string defaultValue;
};

struct KernelSignature {
    std::string name;
    std::string qualifiedName;
    std::vector<TemplateParameter> templateParameters;
    std::vector<KernelParameter> parameters;
    SourceTokens body;
};

/// The kernels that the pieces define. A template's type parameters are taken to be float.
std::vector<KernelSignature> findKernels(std::span<const SourcePiece> pieces, bool isOpenCl);

/// Whether these words come in a row anywhere among the tokens.
bool hasPhrase(SourceTokens tokens, std::initializer_list<std::string_view> words);

} // namespace ks
