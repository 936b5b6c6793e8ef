#pragma once

#include "tests/support/fixtures.h"

namespace ks::test {

/// While it lives, the devices ssh:HOST and slurm:OPTIONS are the simulated workers of tests/simulated, and the
/// user's folders are scratch ones.
class Simulation : public ScratchHome {
public:
    struct Work {
        int process = 0;
        double began = 0; ///< Milliseconds, on a clock that all processes share.
        double ended = 0;
    };

    explicit Simulation(const std::string& workerOptions = {});
    ~Simulation();

    /// For the workers that start from now on.
    void setWorkerOptions(const std::string& options) const;
    /// Writes a spec with these tables, and gives its path. Its source names COST, UNUSED and A to R.
    std::filesystem::path writeSpec(const std::string& tables) const;
    /// The table of a dimension COST of 10, 20, 30 and so on.
    static std::string costs(int count);
    /// Each "compile", "launch", "retime" or "reference" that the workers have finished.
    std::vector<Work> done(std::string_view what) const;

private:
    QByteArray m_usualPath = qgetenv("PATH");
};

/// The living processes whose environment has this scratch home's data folder, other than this one.
std::vector<int> processesOf(const ScratchHome& home, std::string_view program = {});

} // namespace ks::test
