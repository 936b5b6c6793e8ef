#include "core/expr/batch_formula.h"
#include "core/expr/explain.h"

#include <array>
#include <cstdlib>

using namespace ks;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    const std::array<Value, 4> values{std::int64_t{6}, std::int64_t{-4}, 0.5, std::string("row")};
    Scope scope;
    for (const char* name : {"a", "b", "f", "s"})
        scope.addVariable(name, {});
    for (const Dialect dialect : {Dialect::Toml, Dialect::Python}) {
        try {
            const Expression expression = Expression::parse({reinterpret_cast<const char*>(data), size}, dialect);
            const Formula formula = scope.bind(expression);
            explainFailure(scope, expression, values);
            expression.conjuncts();

            // Batches and converted text must agree with plain evaluation.
            const std::int64_t* column = &std::get<std::int64_t>(values[0]);
            std::int64_t result = 0;
            BatchFormula batch(formula, values, std::array<std::size_t, 1>{0});
            if (batch.evaluate({&column, 1}, {&result, 1}).empty() && formula.holds(values) != (result != 0))
                std::abort();
            if (scope.bind(Expression::parse(expression.tomlText())).holds(values) != formula.holds(values))
                std::abort();
        } catch (const Error&) {
            continue;
        }
    }
    return 0;
}
