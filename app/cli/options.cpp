#include "app/cli/options.h"

#include "core/base/count.h"

#include <CLI/CLI.hpp>

namespace ks::cli {

void Options::flag(const std::string& name, bool& target, const std::string& help)
{
    m_app.add_flag(name, target, help);
}

void Options::required(const std::string& name, std::string& target, const std::string& help)
{
    m_app.add_option(name, target, help)->required();
}

void Options::choice(const std::string& name, std::string& target, const std::vector<std::string>& choices,
                     const std::string& help)
{
    m_app.add_option(name, target, help)->check(CLI::IsMember(choices))->capture_default_str();
}

void Options::add(const std::string& name, std::string& target, const std::string& help)
{
    m_app.add_option(name, target, help);
}

void Options::add(const std::string& name, std::vector<std::string>& target, const std::string& help)
{
    // An option takes one word each time, or it would swallow the positional words after it.
    m_app.add_option(name, target, help)->allow_extra_args(!name.starts_with('-'));
}

void Options::add(const std::string& name, std::optional<std::uint64_t>& target, const std::string& help)
{
    const auto read = [name, &target](const std::string& digits) {
        const auto number = Count::parse(digits);
        if (!number || !number->fitsUint64())
            throw CLI::ValidationError(name, "expected a whole number from 0 to 2^64 - 1, not '" + digits + "'");
        target = number->clamped();
    };
    m_app.add_option_function<std::string>(name, read, help)->type_name("N");
}

void Options::add(const std::string& name, std::optional<double>& target, const std::string& help)
{
    m_app.add_option_function<double>(name, [&target](double number) { target = number; }, help)->type_name("NUMBER");
}

void Options::footer(const std::string& text)
{
    m_app.footer(text);
}

} // namespace ks::cli
