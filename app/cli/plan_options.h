#pragma once

#include "app/cli/spec_options.h"
#include "core/tile/tile_plan.h"

namespace ks::cli {

/// A preset plan given on the command line, with no spec.
class PlanOptions {
public:
    explicit PlanOptions(Options& options);

    bool isGiven() const;
    TilePlan plan() const;

private:
    std::string m_extents;
    std::string m_tile;
    std::string m_block;
    std::string m_dynamic;
    std::string m_order;
    std::string m_scope;
    std::optional<std::uint64_t> m_planesPerCube;
    std::optional<std::uint64_t> m_planeWidth;
    std::optional<std::uint64_t> m_gridLimit;
};

/// The config that the words name or, without any, the first row under --where.
Config chosenConfig(const SpecOptions& options, const Document& document, std::span<const std::string> words);

} // namespace ks::cli
