#include "core/workspace/filter_text.h"

#include <QRegularExpression>

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

/// The parts that a top-level `and` joins. A text with anything that binds looser is one part, in parentheses.
std::vector<std::string> clausesOf(std::string_view filter)
{
    static const QRegularExpression tokens(R"('(\\.|[^'])*'|"(\\.|[^"])*"|&&|\|\||\w+|\S)");
    const QString text = QString::fromUtf8(filter).trimmed();
    if (text.isEmpty())
        return {};

    std::vector<std::string> clauses;
    qsizetype start = 0;
    int depth = 0;
    for (const QRegularExpressionMatch& match : tokens.globalMatch(text)) {
        const QString token = match.captured();
        depth += (token == "(" || token == "[") - (token == ")" || token == "]");
        if (depth == 0 && (token == "or" || token == "||" || token == "if"))
            return {"(" + text.toStdString() + ")"};
        if (depth == 0 && (token == "and" || token == "&&")) {
            clauses.push_back(text.mid(start, match.capturedStart() - start).trimmed().toStdString());
            start = match.capturedEnd();
        }
    }
    clauses.push_back(text.mid(start).trimmed().toStdString());
    return clauses;
}

std::string joinClauses(const std::vector<std::string>& clauses)
{
    return fmt::to_string(fmt::join(clauses, " and "));
}

bool isAboutOnly(const std::string& clause, const Dimension& dimension)
{
    try {
        return Expression::parse(clause).names() == std::vector{dimension.name};
    } catch (const Error&) {
        return false;
    }
}

} // namespace

std::string conjoin(std::string_view filter, std::string_view condition)
{
    std::vector<std::string> clauses = clausesOf(filter);
    for (std::string& clause : clausesOf(condition)) {
        if (std::ranges::count(clauses, clause) == 0)
            clauses.push_back(std::move(clause));
    }
    return joinClauses(clauses);
}

std::string valuesCondition(const Dimension& dimension, std::span<const std::uint32_t> positions)
{
    std::vector<std::string> literals;
    for (const std::uint32_t position : positions)
        literals.push_back(toLiteral(dimension.values[position]));
    if (literals.size() == 1)
        return fmt::format("{} == {}", dimension.name, literals.front());
    return fmt::format("{} in [{}]", dimension.name, fmt::join(literals, ", "));
}

std::vector<std::uint32_t> tickedValues(std::string_view filter, const Dimension& dimension)
{
    std::vector<std::string> clauses = clausesOf(filter);
    std::erase_if(clauses, [&](const std::string& clause) { return !isAboutOnly(clause, dimension); });
    if (clauses.empty())
        return {};

    std::vector<std::uint32_t> positions;
    try {
        Scope scope;
        scope.addVariable(dimension.name, dimension.values);
        const Formula holds = scope.bind(Expression::parse(fmt::format("1 if {} else 0", joinClauses(clauses))));
        for (std::uint32_t position = 0; position < dimension.values.size(); ++position) {
            if (toNumber(holds.evaluate({&dimension.values[position], 1})) == 1)
                positions.push_back(position);
        }
    } catch (const Error&) {
        // A faulty filter is reported where it is applied; it ticks nothing.
        return {};
    }
    return positions;
}

std::string withTickedValues(std::string_view filter, const Dimension& dimension,
                             std::span<const std::uint32_t> positions)
{
    std::vector<std::string> clauses = clausesOf(filter);
    const auto isReplaced = [&](const std::string& clause) { return isAboutOnly(clause, dimension); };
    const auto place = std::ranges::find_if(clauses, isReplaced) - clauses.begin();
    std::erase_if(clauses, isReplaced);
    if (!positions.empty())
        clauses.insert(clauses.begin() + place, valuesCondition(dimension, positions));
    return joinClauses(clauses);
}

} // namespace ks
