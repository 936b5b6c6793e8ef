#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace ks::cli {

/// Binds a command's options to variables. It keeps CLI11's large header out of the commands' files.
/// A name without dashes is positional.
class Options {
public:
    explicit Options(CLI::App& app) : m_app(app) {}

    void flag(const std::string& name, bool& target, const std::string& help);
    void required(const std::string& name, std::string& target, const std::string& help);
    void choice(const std::string& name, std::string& target, const std::vector<std::string>& choices,
                const std::string& help);
    void add(const std::string& name, std::string& target, const std::string& help);
    /// A repeatable option, or all remaining positional words.
    void add(const std::string& name, std::vector<std::string>& target, const std::string& help);
    void add(const std::string& name, std::optional<std::uint64_t>& target, const std::string& help);
    void add(const std::string& name, std::optional<double>& target, const std::string& help);
    /// Shown under the options in the help.
    void footer(const std::string& text);

private:
    CLI::App& m_app;
};

} // namespace ks::cli
