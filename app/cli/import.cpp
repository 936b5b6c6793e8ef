#include "app/cli/command.h"
#include "app/cli/store_options.h"
#include "app/cli/text_table.h"
#include "core/base/text.h"
#include "core/results/labels.h"
#include "core/results/load_run.h"

#include <fmt/core.h>

namespace ks::cli {
namespace {

class ImportCommand : public Command {
public:
    explicit ImportCommand(Options& options) : m_store(options)
    {
        options.add("FILE", m_files,
                    "Run files, Kernel Tuner caches, or T4, KTT or launchbound results, gzipped or not");
        options.add("--device", m_device, "Name the device, as T4 files do not");
        options.add("--kernel", m_kernel, "Name the kernel, in place of the name in the file or of the file");
    }

    ExitStatus run() override
    {
        if (m_files.empty())
            throw Error("name at least one file to import");
        // All are read first, so that a bad file among them imports nothing.
        std::vector<RunRecord> records;
        records.reserve(m_files.size());
        for (const std::string& file : m_files)
            records.push_back(renamed(loadRunFile(file), m_kernel, m_device));

        Store store = m_store.open(Store::Access::Write);
        for (const RunRecord& record : records) {
            const auto [number, isNew] = store.import(record);
            fmt::print("{}\t{}: {}, {}\n", number, isNew ? "imported" : "already in the store",
                       printable(runTitle(record.spec->name, record.setup)), countOf(record.results.size(), "config"));
        }
        return ExitStatus::Done;
    }

private:
    StoreOptions m_store;
    std::vector<std::string> m_files;
    std::string m_device;
    std::string m_kernel;
};

const Registration<ImportCommand> registration(CommandGroup::Results, "import",
                                               "Add run files and other tuners' recordings to the store");

} // namespace
} // namespace ks::cli
