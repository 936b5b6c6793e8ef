// With no argument, times listing, page jumps and filters on the real spaces.
// With a space's name, prints the figures of its build as JSON, for bench_space.py to set beside the peers'.

#include "core/base/files.h"
#include "core/space/export.h"
#include "core/space/row_shuffle.h"
#include "core/space/selection.h"
#include "core/spec/toml_spec.h"
#include "tests/support/fixtures.h"

#include <fmt/format.h>
#define OPENSSL_SUPPRESS_DEPRECATED // The older interface is the faster, so it is the fair one to compare with.
#include <openssl/sha.h>

#include <ctime>
#include <fstream>
#include <set>

using namespace ks;
namespace fs = std::filesystem;

namespace {

constexpr std::uint64_t rowsListed = 300'000;
constexpr std::uint64_t rowsOnAPage = 60;

/// Processor time, the kernel's included, so that other programs matter little.
double millisecondsOf(const std::function<void()>& action)
{
    const std::clock_t start = std::clock();
    action();
    return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

double medianOf(std::array<double, 3> times)
{
    std::ranges::sort(times);
    return times[1];
}

double medianMilliseconds(const std::function<void()>& action)
{
    return medianOf({millisecondsOf(action), millisecondsOf(action), millisecondsOf(action)});
}

std::shared_ptr<const KernelSpec> readSpec(const std::string& name)
{
    const fs::path file = test::casesFolder() / "spaces" / name / "kernel.toml";
    return std::make_shared<KernelSpec>(parseTomlSpec(readFile(file, maxSpecBytes), file));
}

double peakMegabytes()
{
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != "VmHWM:") {
    }
    double kilobytes = 0;
    status >> kilobytes;
    return kilobytes / 1000;
}

void printBuild(const std::string& name)
{
    const auto spec = readSpec(name);
    Count rows;
    const double time = medianMilliseconds([&] { rows = indexRows(spec, spec->constraints)->count(); });
    fmt::print("{{\"rows\": {}, \"ms\": {}, \"peak_mb\": {}}}\n", rows.toString(), time, peakMegabytes());
}

/// Rows a second when listing to a file, over those when only hashing their ready-made texts.
double listingRatio(const Rows& all)
{
    const Rows rows = selectRows(all, {{0, rowsListed}});
    std::string messages;
    std::vector<std::size_t> lengths;
    rows->visit(0, [&](const Config& config) {
        std::string text = configText(*rows->spec(), config) + ' ';
        std::ranges::replace(text, ' ', '\n');
        text.insert(0, idPreamble(*rows->spec()));
        messages += text;
        lengths.push_back(text.size());
        return true;
    });
    const double hashing = medianMilliseconds([&] {
        std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
        const char* next = messages.data();
        for (const std::size_t length : lengths) {
            SHA256_CTX state;
            SHA256_Init(&state);
            SHA256_Update(&state, std::exchange(next, next + length), length);
            SHA256_Final(digest.data(), &state);
        }
    });
    // Each file goes before the next is written, untimed, so that the page cache never fills.
    std::array<double, 3> listing{};
    for (double& time : listing) {
        const test::Scratch scratch;
        time = millisecondsOf([&] {
            std::ofstream file(scratch.path("rows"));
            writeRows(file, rows, RowFormat::Text);
        });
    }
    return hashing / medianOf(listing);
}

/// The slowest of some jumps, the very first included, in canonical order and sorted by each dimension.
double slowestJump(const Rows& rows, std::mt19937_64& random)
{
    double slowest = 0;
    const auto jumpIn = [&](const Rows& view) {
        const Count first = randomBelow(view->count(), random);
        std::uint64_t left = rowsOnAPage;
        const auto show = [&](const Config& config) { return !configId(*view->spec(), config).empty() && --left > 0; };
        slowest = std::max(slowest, millisecondsOf([&] { view->visit(first, show); }));
    };
    for (std::size_t dimension = 0; dimension < rows->spec()->dimensions.size(); ++dimension) {
        jumpIn(rows);
        jumpIn(rows->sortedBy(dimension, true));
    }
    return slowest;
}

/// A bound on one dimension, then on the products of two and of six, each met by a random row.
std::vector<Expression> randomFilters(const RowSource& rows, std::mt19937_64& random)
{
    std::vector<std::size_t> varying;
    for (std::size_t i = 0; i < rows.spec()->dimensions.size(); ++i) {
        if (rows.spec()->dimensions[i].values.size() > 2)
            varying.push_back(i);
    }
    std::vector<Expression> filters;
    for (const std::size_t factors : {1, 1, 2, 2, 2, 2, 6, 6}) {
        std::ranges::shuffle(varying, random);
        std::vector<std::string> names;
        for (const std::size_t i : std::span(varying).first(std::min(factors, varying.size())))
            names.push_back(rows.spec()->dimensions[i].name);
        const std::string product = fmt::to_string(fmt::join(names, " * "));
        const ConfigEvaluator row(*rows.spec(), rows.pick(randomBelow(rows.count(), random)));
        filters.push_back(Expression::parse(product + " <= " + toText(row.value(Expression::parse(product)))));
    }
    return filters;
}

void printQueries(const std::string& name)
{
    const auto spec = readSpec(name);
    const Rows rows = indexRows(spec, spec->constraints);
    std::mt19937_64 random(1);
    const double jump = slowestJump(rows, random);
    double filter = 0;
    double filteredJump = 0;
    for (const Expression& expression : randomFilters(*rows, random)) {
        Rows filtered;
        filter = std::max(filter, millisecondsOf([&] {
                              filtered = rows->filtered(std::span(&expression, 1), {});
                              filtered->valueCounts();
                          }));
        filteredJump = std::max(filteredJump, slowestJump(filtered, random));
    }
    fmt::print("{:14} {:10.2f} {:14.2f} {:10.2f} {:14.2f}\n", name, jump, filteredJump, filter, listingRatio(rows));
}

} // namespace

int main(int argc, char** argv)
{
    if (argc > 1) {
        printBuild(argv[1]);
        return 0;
    }
    std::set<std::string> names;
    for (const auto& entry : fs::directory_iterator(test::casesFolder() / "spaces"))
        names.insert(entry.path().filename());
    constexpr auto line = "{:14} {:>10} {:>14} {:>10} {:>14}\n";
    fmt::print(line, "Slowest of", "jump ms", "filtered jump", "filter ms", "list / OpenSSL");
    for (const std::string& name : names)
        printQueries(name);
    fmt::print(line, "Target", "<= 16.7", "<= 16.7", "<= 100", ">= 0.5");
}
