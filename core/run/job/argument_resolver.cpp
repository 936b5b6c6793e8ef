#include "core/run/job/argument_resolver.h"

#include "core/base/text.h"
#include "core/measure/elements.h"

#include <fmt/core.h>

#include <cmath>

namespace ks {
namespace {

/// Far past any device's memory, and low enough that sums of sizes cannot overflow.
constexpr std::uint64_t maxBufferLength = std::uint64_t{1} << 48;

BufferRole roleOf(ArgumentKind kind)
{
    switch (kind) {
    case ArgumentKind::Out: return BufferRole::Out;
    case ArgumentKind::InOut: return BufferRole::InOut;
    case ArgumentKind::Scratch: return BufferRole::Scratch;
    case ArgumentKind::Trace: return BufferRole::Trace;
    default: return BufferRole::In;
    }
}

Number toElement(const Value& value, const SourceLocation& where)
{
    if (const auto* real = std::get_if<double>(&value))
        return *real;
    if (const auto* text = std::get_if<std::string>(&value))
        throw Error(fmt::format("'{}' is no number", *text), where);
    return std::holds_alternative<bool>(value) ? std::int64_t{std::get<bool>(value)} : std::get<std::int64_t>(value);
}

/// As elementBytes, but says where a number that does not fit comes from.
std::string encode(Number number, ElementType type, const SourceLocation& where)
{
    try {
        return elementBytes(type, number);
    } catch (const Error& error) {
        throw Error(error.cause(), where);
    }
}

Number evaluateElement(const Expression& expression, ElementType type, const ConfigEvaluator& evaluator)
{
    const Number number = toElement(evaluator.value(expression), expression.where());
    encode(number, type, expression.where());
    return number;
}

/// The elements that `generator` gives for i = 0, 1, ...; integer types drop its fractions, as C does.
Blob generate(const Expression& generator, const ArgumentSpec& argument, const KernelSpec& spec)
{
    if (!argument.length || !spec.scope.bind(*argument.length).variables().empty())
        throw Error("a generated buffer needs a 'len' that is the same for every config", argument.where);
    const Config anyConfig(spec.dimensions.size());
    const std::uint64_t length = countAtLeast(1, "len", *argument.length, ConfigEvaluator(spec, anyConfig));
    const std::size_t size = sizeOf(argument.type);
    if (length > maxDataBytes / size)
        throw Error(fmt::format("a generated buffer holds at most {}", formatBytes(maxDataBytes)), argument.where);

    std::array<Value, 1> index{std::int64_t{0}};
    Scope scope;
    scope.addVariable("i", std::array<Value, 2>{index[0], static_cast<std::int64_t>(length - 1)});
    for (const auto& [name, value] : spec.constants)
        scope.addConstant(name, value);
    const Formula formula = scope.bind(generator);

    std::string bytes;
    bytes.reserve(length * size);
    for (std::uint64_t i = 0; i < length; ++i) {
        index[0] = static_cast<std::int64_t>(i);
        Value value = formula.evaluate(index);
        if (auto* real = std::get_if<double>(&value); real && !isFloat(argument.type))
            *real = std::trunc(*real);
        bytes += encode(toElement(value, generator.where()), argument.type, generator.where());
    }
    return Blob(std::move(bytes));
}

} // namespace

std::uint64_t countAtLeast(std::int64_t least, std::string_view what, const Expression& expression,
                           const ConfigEvaluator& evaluator)
{
    const std::int64_t count = evaluator.integer(expression);
    if (count < least)
        throw Error(fmt::format("{} is {}; it must be at least {}", what, count, least), expression.where());
    return count;
}

ArgumentResolver::ArgumentResolver(std::shared_ptr<const KernelSpec> spec, Language language, FileSnapshot& files)
    : m_spec(std::move(spec)), m_hasSymbols(language != Language::OpenCl)
{
    for (const ArgumentSpec& argument : m_spec->bench.arguments) {
        const auto contentsOf = [&](const std::filesystem::path& file, const std::optional<Expression>& generator) {
            return generator ? generate(*generator, argument, *m_spec) : load(argument, file, files);
        };
        m_contents.push_back(
            {contentsOf(argument.file, argument.generate), contentsOf(argument.expect, argument.expectGenerated)});
    }
}

Blob ArgumentResolver::load(const ArgumentSpec& argument, const std::filesystem::path& path, FileSnapshot& files)
{
    if (path.empty())
        return {};
    const DataFile file = files.data(path);
    const std::string name = path.filename();
    if (file.elements.bytes().empty())
        throw Error(fmt::format("'{}' holds no elements", name), argument.where);
    if (!file.holds(argument.type)) {
        const std::string held = file.numpyType.empty() ? countOf(file.elements.bytes().size(), "byte")
                                                        : fmt::format("NumPy's type '{}'", file.numpyType);
        throw Error(fmt::format("'{}' holds {}, not elements of {}", name, held, nameOf(argument.type)),
                    argument.where);
    }
    m_fileHashes += file.elements.hash();
    return file.elements;
}

Buffer ArgumentResolver::buffer(std::size_t index, const ConfigEvaluator& evaluator, std::uint64_t traceBytes) const
{
    const ArgumentSpec& argument = m_spec->bench.arguments[index];
    Buffer buffer{.name = argument.name.empty() ? fmt::format("argument {}", index) : argument.name,
                  .role = roleOf(argument.kind),
                  .type = argument.type,
                  .data = m_contents[index].data,
                  .seed = index + 1,
                  .expected = m_contents[index].expected,
                  .symbol = m_hasSymbols ? argument.symbol : ""};
    if (argument.fill)
        buffer.fill = evaluateElement(*argument.fill, argument.type, evaluator);
    if (argument.modulo)
        buffer.modulo = countAtLeast(1, "modulo", *argument.modulo, evaluator);

    const std::size_t size = sizeOf(argument.type);
    if (argument.kind == ArgumentKind::Trace)
        buffer.length = traceBytes / size;
    else if (argument.length)
        buffer.length = countAtLeast(1, "len", *argument.length, evaluator);
    else
        buffer.length = (buffer.data ? buffer.data : buffer.expected).bytes().size() / size;
    if (buffer.length > maxBufferLength)
        throw Error(fmt::format("no device holds the {} of {}", countOf(buffer.length, "element"), buffer.name),
                    argument.where);

    for (const auto& [contents, file] :
         {std::tie(buffer.data, argument.file), std::tie(buffer.expected, argument.expect)}) {
        if (contents && contents.bytes().size() != buffer.bytes()) {
            throw Error(fmt::format("'{}' holds {}, but {} has {}", file.filename().string(),
                                    countOf(contents.bytes().size() / size, "element"), buffer.name,
                                    groupDigits(buffer.length)),
                        argument.where);
        }
    }
    return buffer;
}

ResolvedArguments ArgumentResolver::resolve(const ConfigEvaluator& evaluator, std::uint64_t traceBytes) const
{
    ResolvedArguments resolved;
    for (const ArgumentSpec& argument : m_spec->bench.arguments) {
        const std::size_t index = resolved.passed.size();
        std::optional<Argument>& passed = resolved.passed.emplace_back();
        if (argument.kind == ArgumentKind::Scalar) {
            passed = Scalar{argument.type, evaluateElement(*argument.value, argument.type, evaluator)};
        } else if (argument.kind == ArgumentKind::LengthOf) {
            const auto length = static_cast<std::int64_t>(buffer(argument.lengthOf, evaluator, traceBytes).length);
            passed = Scalar{ElementType::U64, length};
        } else if (resolved.buffers.emplace_back(buffer(index, evaluator, traceBytes)).symbol.empty()) {
            passed = BufferIndex{resolved.buffers.size() - 1};
        }
    }
    return resolved;
}

} // namespace ks
