#include "app/gui/results/findings.h"

namespace ks::gui {
namespace {

bool isAmong(const RunRecord& run, const Result& result, const RowSource& rows)
{
    if (run.spec == rows.spec())
        return rows.contains(result.config);
    const auto config = translateConfig(*run.spec, result.config, *rows.spec());
    return config && rows.contains(*config);
}

std::optional<std::size_t> indexOf(const RunRecord& run, const ConfigOf& wanted)
{
    const auto found = std::ranges::find(run.results, wanted.in(*run.spec), &Result::config);
    return found == run.results.end() ? std::nullopt : std::optional(found - run.results.begin());
}

} // namespace

std::optional<Config> ConfigOf::in(const KernelSpec& other) const
{
    return spec ? translateConfig(*spec, config, other) : std::nullopt;
}

RunRecord withoutResults(const RunRecord& run)
{
    return {.id = run.id,
            .started = run.started,
            .setup = run.setup,
            .spec = run.spec,
            .referenceTiming = run.referenceTiming,
            .candidates = run.candidates};
}

SharedRun restrictTo(const SharedRun& run, const Rows& rows)
{
    if (!rows)
        return run;
    RunRecord kept = withoutResults(*run);
    // The rows say nothing of how many configs another problem size has.
    kept.candidates = run->spec == rows->spec() ? rows->count() : 0;
    std::ranges::copy_if(run->results, std::back_inserter(kept.results),
                         [&](const Result& result) { return isAmong(*run, result, *rows); });
    return std::make_shared<const RunRecord>(std::move(kept));
}

Findings findingsOf(const SharedRun& run, const Rows& rows, const ConfigOf& pinned)
{
    Findings findings{.whole = run, .run = restrictTo(run, rows)};
    const RunRecord& shown = *findings.run;
    findings.ranking = rankResults(shown.results);
    findings.answer = answerOf(shown);
    if (const auto baseline = indexOf(*run, pinned); baseline && findings.answer.winner) {
        if (const Timing* timing = rankedTiming(run->results[*baseline]))
            findings.answer.gain = gainOver(*timing, *rankedTiming(shown.results[*findings.answer.winner]), baseline);
    }
    findings.effects = dimensionEffects(*shown.spec, shown.results);
    for (const DimensionEffect& effect : findings.effects)
        findings.dimensions.push_back(dimensionQuantity(*shown.spec, effect));
    return findings;
}

Focus focusOn(std::shared_ptr<const Findings> findings, const Rows& selection, const ConfigOf& current,
              const ConfigOf& pinned)
{
    Focus focus{.findings = std::move(findings)};
    const RunRecord& run = focus.run();
    focus.current = indexOf(run, current);
    focus.pinned = indexOf(run, pinned);
    if (selection) {
        for (const Result& result : run.results)
            focus.selected.push_back(isAmong(run, result, *selection));
        focus.selectedCount = std::count(focus.selected.begin(), focus.selected.end(), true);
    }
    if (focus.selectedCount == 0)
        focus.selected.clear();
    return focus;
}

} // namespace ks::gui
