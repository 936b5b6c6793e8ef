#pragma once

#include "tests/workers/worker_client.h"

namespace ks::test {

/// A job that launches the kernel `k` of `source` once, with the buffers and then the scalars as arguments.
inline Job cudaJob(const std::string& source, const std::vector<Buffer>& buffers,
                   const std::vector<Scalar>& scalars = {})
{
    Launch launch{.entry = "k"};
    for (std::size_t index = 0; index < buffers.size(); ++index) {
        if (buffers[index].symbol.empty())
            launch.arguments.emplace_back(BufferIndex{index});
    }
    launch.arguments.insert(launch.arguments.end(), scalars.begin(), scalars.end());
    return {.kernel = {{.files = {{"check.cu", Blob(source)}}, .entries = {"k"}}, {launch}}, .buffers = buffers};
}

} // namespace ks::test
