#include "core/run/run_options.h"

#include <QRegularExpression>

#include <fmt/core.h>

namespace ks {

void RunOptions::setBudget(std::string_view text)
{
    static const QRegularExpression form(R"(\A(?:(\d{1,18})|(\d{1,9}(?:\.\d+)?)(ms|s|m|h|d))\z)");
    static const QHash<QString, double> units{{"ms", 0.001}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}};
    const auto match = form.match(QString::fromUtf8(text));
    if (const std::uint64_t configs = match.captured(1).toULongLong(); configs > 0)
        configBudget = configs;
    else if (const double time = match.captured(2).toDouble(); time > 0)
        timeBudget = Seconds(time * units[match.captured(3)]);
    else
        throw Error(
            fmt::format("a budget is a number of configs above 0, or a time such as 90s, 30m or 8h, not '{}'", text));
}

} // namespace ks
