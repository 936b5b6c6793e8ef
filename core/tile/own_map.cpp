#include "core/tile/own_map.h"

#include "core/expr/batch_formula.h"
#include "core/tile/tallied_map.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace {

constexpr std::size_t batchSize = 1024;

/// The names that change from turn to turn, as an odometer that counts turns without dividing.
class TurnCounter {
public:
    enum Name { Step, PlaneInCube, CubeX, CubeY, CubeZ, Plane, Cube, NameCount };
    static constexpr std::array<const char*, NameCount> names{"step",   "plane_in_cube", "cube_x", "cube_y",
                                                              "cube_z", "plane",         "cube"};

    TurnCounter(const TileLaunch& launch, Turn turn)
        : m_limits{launch.steps, launch.planesPerCube, launch.grid[0], launch.grid[1]}
    {
        const std::uint64_t cube = turn.plane / launch.planesPerCube;
        const auto [x, y, z] = launch.cubeAt(cube);
        m_values = {turn.step, turn.plane % launch.planesPerCube, x, y, z, turn.plane, cube};
    }

    std::int64_t operator[](std::size_t name) const { return static_cast<std::int64_t>(m_values[name]); }

    void advance()
    {
        if (!rollsOver(Step))
            return;
        ++m_values[Plane];
        if (!rollsOver(PlaneInCube))
            return;
        ++m_values[Cube];
        if (rollsOver(CubeX) && rollsOver(CubeY))
            ++m_values[CubeZ];
    }

private:
    bool rollsOver(Name name)
    {
        if (++m_values[name] < m_limits[name])
            return false;
        m_values[name] = 0;
        return true;
    }

    std::array<std::uint64_t, CubeZ> m_limits;
    std::array<std::uint64_t, NameCount> m_values{};
};

/// An own mapping's formulas, bound to the spec's names and the launch's.
struct BoundMapping {
    explicit BoundMapping(const TileLaunch& launch)
    {
        const OwnMapping& own = *launch.plan.own;
        Scope scope = own.spec ? own.spec->scope : Scope();
        values = own.spec ? valuesOf(*own.spec, own.config) : std::vector<Value>();
        const Value anyInteger = std::int64_t{0};
        for (const char* name : TurnCounter::names)
            turnSlots.push_back(scope.addVariable(name, {&anyInteger, 1}));
        values.resize(turnSlots.back() + 1);
        for (std::size_t axis = 0; axis < launch.grid.size(); ++axis)
            scope.addConstant(fmt::format("grid_{}", "xyz"[axis]), static_cast<std::int64_t>(launch.grid[axis]));
        for (std::size_t axis = 0; axis < launch.rank(); ++axis)
            scope.addConstant("tiles_" + launch.plan.axes[axis].name, static_cast<std::int64_t>(launch.tiles[axis]));
        for (std::size_t axis = 0; axis < launch.rank(); ++axis)
            scope.addDefinition("index_" + launch.plan.axes[axis].name, own.indices[axis]);

        for (const Expression& index : own.indices)
            indices.push_back(bindNumber(scope, index));
        guard = bindNumber(scope, own.guard.value_or(Expression::literal(true)));
    }

    static Formula bindNumber(const Scope& scope, const Expression& expression)
    {
        Formula formula = scope.bind(expression);
        if (formula.isText())
            throw Error(fmt::format("'{}' is a string, not a number", expression.text()), expression.where());
        return formula;
    }

    std::vector<Value> values; ///< By slot.
    std::vector<std::size_t> turnSlots;
    std::vector<Formula> indices;
    Formula guard;
};

/// Evaluates the formulas for one batch of turns after another.
class TurnBatch {
public:
    TurnBatch(const TileLaunch& launch, const BoundMapping& mapping)
        : m_counter(launch, {}), m_guard(mapping.guard, mapping.values, mapping.turnSlots),
          m_indexColumns(launch.rank())
    {
        for (const Formula& index : mapping.indices)
            m_indices.emplace_back(index, mapping.values, mapping.turnSlots);
        std::ranges::transform(m_nameColumns, m_columnStarts.begin(), [](const Cells& cells) { return cells.data(); });
    }

    /// Gives the first row in which the guard errs, or an index that the guard lets through.
    std::optional<std::size_t> evaluateNext(std::size_t rows)
    {
        TurnCounter counter = m_counter;
        for (std::size_t row = 0; row < rows; ++row, counter.advance()) {
#pragma GCC unroll 8
            for (std::size_t name = 0; name < TurnCounter::NameCount; ++name)
                m_nameColumns[name][row] = counter[name];
        }
        m_counter = counter;

        std::vector<std::size_t> erring = m_guard.evaluate(m_columnStarts, {m_guardColumn.data(), rows});
        for (std::size_t axis = 0; axis < m_indices.size(); ++axis) {
            std::ranges::copy_if(m_indices[axis].evaluate(m_columnStarts, {m_indexColumns[axis].data(), rows}),
                                 std::back_inserter(erring), [this](std::size_t row) { return passesGuard(row); });
        }
        return erring.empty() ? std::nullopt : std::optional(std::ranges::min(erring));
    }

    bool passesGuard(std::size_t row) const { return m_guardColumn[row] != 0; }
    std::uint64_t index(std::size_t axis, std::size_t row) const { return m_indexColumns[axis][row]; }
    std::uint64_t cube(std::size_t row) const { return m_nameColumns[TurnCounter::Cube][row]; }

private:
    /// The padding keeps the columns out of each other's cache sets.
    using Cells = std::array<std::int64_t, batchSize + 8>;

    TurnCounter m_counter;
    BatchFormula m_guard;
    std::vector<BatchFormula> m_indices;
    std::vector<Cells> m_nameColumns = std::vector<Cells>(TurnCounter::NameCount);
    std::array<const std::int64_t*, TurnCounter::NameCount> m_columnStarts{};
    std::vector<Cells> m_indexColumns;
    Cells m_guardColumn{};
};

class OwnMap final : public TalliedMap {
public:
    OwnMap(TileLaunch given, MapDetail detail, const Progress& progress)
        : TalliedMap(std::move(given), detail), m_mapping(launch())
    {
        if (launch().planes > 0)
            tallyAll(progress);
        finish();
    }

    Take takeAt(Turn turn) const override
    {
        std::vector<Value> values = m_mapping.values;
        const TurnCounter counter(launch(), turn);
        for (std::size_t name = 0; name < TurnCounter::NameCount; ++name)
            values[m_mapping.turnSlots[name]] = counter[name];

        const bool isMasked = !passesGuard(values);
        TileIndex tile{};
        try {
            for (std::size_t axis = 0; axis < launch().rank(); ++axis)
                tile[axis] = evaluateInteger(m_mapping.indices[axis], values);
        } catch (const Error&) {
            // The guard may be what keeps an index from dividing by zero.
            if (isMasked)
                return {};
            throw;
        }
        if (isMasked)
            return {TakeState::Masked, tile};
        return {launch().contains(tile) ? TakeState::Taken : TakeState::OutOfRange, tile};
    }

private:
    Turn turnAt(std::uint64_t number) const override { return {number / launch().steps, number % launch().steps}; }

    bool passesGuard(std::span<const Value> values) const
    try {
        return evaluateInteger(m_mapping.guard, values) != 0;
    } catch (const Error&) {
        // A guard that reads an index errs with it, and then the index is to blame.
        for (const Formula& index : m_mapping.indices)
            evaluateInteger(index, values);
        throw;
    }

    void tallyAll(const Progress& progress)
    {
        const std::uint64_t turns = launch().planes * launch().steps;
        TurnBatch batch(launch(), m_mapping);
        for (std::uint64_t first = 0; first < turns; first += batchSize) {
            progress.report(static_cast<double>(first) / static_cast<double>(turns));
            const std::size_t rows = std::min<std::uint64_t>(batchSize, turns - first);
            if (const auto row = batch.evaluateNext(rows))
                throwErrorAt(turnAt(first + *row));
            for (std::size_t row = 0; row < rows; ++row)
                tallyRow(batch, row, first + row);
        }
    }

    void tallyRow(const TurnBatch& batch, std::size_t row, std::uint64_t turn)
    {
        std::uint64_t tile = 0;
        bool isInRange = true;
        for (std::size_t axis = 0; const std::uint64_t tiles : launch().tiles) {
            const std::uint64_t index = batch.index(axis++, row);
            isInRange &= index < tiles;
            tile = tile * tiles + index;
        }
        if (!batch.passesGuard(row))
            tallyMasked(turn, batch.cube(row));
        else if (isInRange)
            tallyTaken(turn, batch.cube(row), tile);
        else
            tallyOutOfRange(turn, batch.cube(row));
    }

    void throwErrorAt(Turn turn) const
    {
        try {
            takeAt(turn);
        } catch (const Error& error) {
            throw Error(fmt::format("{} (plane {}, step {})", error.cause(), turn.plane, turn.step), error.where());
        }
    }

    BoundMapping m_mapping;
};

} // namespace

std::shared_ptr<const TileMap> ownMap(TileLaunch launch, MapDetail detail, const Progress& progress)
{
    return std::make_shared<OwnMap>(std::move(launch), detail, progress);
}

void checkOwnNames(const TileLaunch& launch)
{
    const BoundMapping bound(launch);
}

} // namespace ks
