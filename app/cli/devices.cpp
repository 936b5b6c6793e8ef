#include "core/run/devices.h"

#include "app/cli/command.h"
#include "app/cli/text_table.h"
#include "core/base/text.h"
#include "core/results/record_json.h"

#include <fmt/core.h>

#include <iostream>

namespace ks::cli {
namespace {

void printTable(const DeviceSurvey& survey)
{
    TextTable table({"Device", "Model", "Kind", ">Memory", "Driver", "Compiler", ""});
    for (const auto& [id, backEnd, info, isDefault] : survey.devices) {
        const std::string kind =
            info.capability > 0 ? fmt::format("GPU, sm_{}", info.capability) : std::string(info.isCpu ? "CPU" : "GPU");
        table.add({id, info.model, kind, formatBytes(info.memoryBytes), info.driver, info.compiler,
                   isDefault ? "default" : ""});
    }
    if (!survey.devices.empty())
        table.print(std::cout);
    for (const MissingBackEnd& missing : survey.missing)
        std::cout << missing.backEnd << ": no device: " << printable(missing.why) << '\n';
    if (!survey.whyNoDefault.empty())
        std::cout << "No default: " << printable(survey.whyNoDefault) << '\n';
}

void printJson(const DeviceSurvey& survey)
{
    for (const auto& [id, backEnd, info, isDefault] : survey.devices) {
        const std::vector<NamedValue> members{{"device", id},
                                              {"back_end", backEnd},
                                              {"model", info.model},
                                              {"cpu", info.isCpu},
                                              {"capability", std::int64_t(info.capability)},
                                              {"memory_bytes", static_cast<std::int64_t>(info.memoryBytes)},
                                              {"driver", info.driver},
                                              {"compiler", info.compiler},
                                              {"default", isDefault}};
        std::cout << jsonObject(members) << '\n';
    }
    for (const MissingBackEnd& missing : survey.missing)
        std::cout << jsonObject(std::vector<NamedValue>{{"back_end", missing.backEnd}, {"why_none", missing.why}})
                  << '\n';
}

class DevicesCommand : public Command {
public:
    explicit DevicesCommand(Options& options)
    {
        options.add("PLACE", m_place, "ssh:HOST or slurm:OPTIONS; this machine by default");
        options.flag("--json", m_json, "Print an object a line");
    }

    ExitStatus run() override
    {
        (m_json ? printJson : printTable)(surveyDevices(parseDeviceAddress(m_place)));
        return ExitStatus::Done;
    }

private:
    std::string m_place;
    bool m_json = false;
};

const Registration<DevicesCommand> registration(CommandGroup::Profiling, "devices",
                                                "List the devices, and say why a back end has none");

} // namespace
} // namespace ks::cli
