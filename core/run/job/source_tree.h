#pragma once

#include "core/measure/job.h"
#include "core/run/job/file_snapshot.h"
#include "core/spec/kernel_spec.h"
#include "core/spec/source_outline.h"

#include <unordered_set>

namespace ks {

using NameSet = std::unordered_set<std::string_view>;

/// The first of `sources` that the back end compiles, if any. `spec` may state their language.
std::optional<std::filesystem::path> sourceFor(std::string_view backEnd, std::span<const std::filesystem::path> sources,
                                               const KernelSpec& spec);

/// A source file with every header of the user's and of ours that it may include, in any branch of an #if.
class SourceTree {
public:
    SourceTree(const std::filesystem::path& source, const KernelSpec& spec, FileSnapshot& snapshot);

    /// The language, files, options, capability and searched folders, which all configs share.
    const CompileUnit& commonUnit() const { return m_unit; }
    /// The source, then its headers.
    const std::vector<std::filesystem::path>& paths() const { return m_paths; }
    /// Where each quoted header that was not found would first be looked for.
    const std::vector<std::filesystem::path>& missingPaths() const { return m_missingPaths; }
    const std::vector<std::filesystem::path>& includeFolders() const { return m_includeFolders; }
    /// The toolkit's headers that it includes outside any #if, as in "<mma.h>".
    const std::vector<std::string_view>& toolkitHeaders() const { return m_toolkitHeaders; }
    bool includesTileHeader() const;

    /// Every name in the user's files, outside comments and strings.
    const NameSet& names() const { return m_names; }
    /// Whether it names this device variable.
    bool mentions(std::string_view symbol) const;
    bool undefines(std::string_view macro) const { return m_undefined.contains(macro); }
    /// Whether it joins tokens with `##`, and so may use names that it does not spell.
    bool pastesNames() const { return m_pastesNames; }
    /// The names that can bear on what this kernel does; nothing where the source is too unusual to tell.
    std::optional<NameSet> namesReachedFrom(std::string_view entry) const;

private:
    void takeOptions(const KernelSpec& spec);
    void scan(std::size_t file);
    void answerHasInclude(std::size_t file);
    /// `operand` has its quotes or brackets. A quoted name that is missing is noted.
    std::optional<std::filesystem::path> findHeader(std::size_t file, std::string_view operand);
    void followInclude(std::size_t file, const SourcePiece& directive);

    CompileUnit m_unit;
    std::vector<std::filesystem::path> m_paths;
    std::vector<std::filesystem::path> m_missingPaths;
    std::vector<std::filesystem::path> m_includeFolders;
    std::vector<std::string_view> m_toolkitHeaders;
    std::vector<SourcePiece> m_pieces;
    NameSet m_names;
    NameSet m_undefined;
    bool m_pastesNames = false;
    bool m_isReliable = true;
};

} // namespace ks
