#pragma once

#include "core/run/job/source_tree.h"
#include "core/tile/kernel_plan.h"

namespace ks {

/// "cuda" and "opencl", as far as the spec has a source for them. A source of no known language is an Error.
std::vector<std::string> backEndsOf(const KernelSpec& spec);

/// Every source, header and data file that the spec's jobs would read, missing ones too. Never throws an Error.
std::vector<std::filesystem::path> filesOf(const KernelSpec& spec);

enum class UnitKind { Kernel, Reference };

/// Gives each config's compiler input. Needs no [bench] and reads no data file. Immutable and safe to share.
class UnitResolver {
public:
    /// Reads the source for `backEnd` and its headers. Throws an Error where the spec has none.
    UnitResolver(std::shared_ptr<const KernelSpec> spec, std::string_view backEnd,
                 const std::shared_ptr<FileSnapshot>& files = std::make_shared<FileSnapshot>(),
                 UnitKind kind = UnitKind::Kernel);

    /// Its first entry is the first launch's. Throws an Error where an expression fails for this config.
    CompileUnit unit(const Config& config, Tracing tracing = Tracing::Off) const;
    /// A shell command that compiles the config outside Kernelscope. `capability` is the device's: 90, or 0 for none.
    std::string compileCommand(const Config& config, int capability = 0) const;

    const SourceTree& sources() const { return *m_sources; }
    const std::vector<LaunchSpec>& launches() const { return m_launches; }
    /// The dimensions and [defines] that the source sees as macros.
    const std::vector<NamedExpression>& macros() const { return m_macros; }

private:
    std::shared_ptr<const KernelSpec> m_spec;
    std::shared_ptr<const SourceTree> m_sources;
    std::vector<LaunchSpec> m_launches;
    std::vector<NamedExpression> m_macros;
    std::vector<std::string> m_symbols;
};

} // namespace ks
