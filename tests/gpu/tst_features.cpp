#include "core/measure/elements.h"
#include "tests/gpu/cuda_jobs.h"

using namespace ks;
using namespace ks::test;

/// What only CUDA has. Each kernel writes one number that shows the feature to have worked.
class FeaturesTest : public QObject {
    Q_OBJECT

    static Buffer resultOf(double expected)
    {
        return {.name = "result",
                .role = BufferRole::Out,
                .length = 1,
                .expected = Blob(elementBytes(ElementType::F32, expected))};
    }

    std::optional<WorkerClient> m_worker;
    DeviceInfo m_device;

private slots:
    void initTestCase() { SKIP_WITHOUT_DEVICE("cuda"); }
    void init() { m_device = m_worker.emplace("cuda").open(); }

    void optsInToSharedMemoryOrRefuses()
    {
        for (const std::uint64_t bytes :
             {std::uint64_t{32} << 10, m_device.sharedBytesOptIn, m_device.sharedBytesOptIn + 4}) {
            Job job = cudaJob("__global__ void k(float* out, int last)"
                              "{ extern __shared__ volatile float tile[]; tile[last] = 5; *out = tile[last]; }",
                              {resultOf(5)}, {i32(static_cast<int>(bytes / 4 - 1))});
            job.kernel.launches[0].sharedBytes = bytes;
            VERIFY_STATUS(m_worker->measure(job), bytes <= m_device.sharedBytesOptIn ? Status::Ok : Status::Refused);
        }
    }

    void takesALongGridAlongXOnly()
    {
        Job job = cudaJob("__global__ void k(float* out) { if (blockIdx.x == 70000) *out = 1; }", {resultOf(1)});
        job.kernel.launches[0].grid = {70'001, 1, 1};
        VERIFY_STATUS(m_worker->measure(job), Status::Ok);
        job.kernel.launches[0].grid = {1, 1, 70'001};
        VERIFY_CONTAINS(text(m_worker->measure(job).message), "limit is 65,535");
    }

    void refusesABlockPastTheLaunchBounds()
    {
        Job job = cudaJob("__global__ void __launch_bounds__(64) k(float* out) { *out = 1; }", {resultOf(1)});
        job.kernel.launches[0].block = {128, 1, 1};
        VERIFY_CONTAINS(text(m_worker->measure(job).message), "allows 64");
    }

    void launchesClusters()
    {
        if (m_device.capability < 90)
            QSKIP("clusters need compute capability 9.0");
        Job job = cudaJob("__global__ void k(float* out) { *out = __clusterSizeInBlocks(); }", {resultOf(4)});
        job.kernel.launches[0].grid = {8, 1, 1};
        job.kernel.launches[0].cluster = {4, 1, 1};
        VERIFY_STATUS(m_worker->measure(job), Status::Ok);
    }

    void passesHalvesAndFillsConstantMemory()
    {
        Job job = cudaJob(R"(
            #include <cuda_bf16.h>
            #include <cuda_fp16.h>
            __constant__ float weights[4];
            __global__ void k(float* out, const __nv_bfloat16* in, __half scale)
            {
                *out = weights[3] * __bfloat162float(in[1]) * __half2float(scale) * width;
            })",
                          {resultOf(105),
                           {.type = ElementType::BF16, .length = 2, .fill = 3.0},
                           {.length = 4, .fill = 5.0, .symbol = "weights"}},
                          {{ElementType::F16, 3.5}});
        job.kernel.unit.symbols = {"weights"};
        job.kernel.unit.macros = {{"width", "2"}};
        VERIFY_STATUS(m_worker->measure(job), Status::Ok);
    }

    void runsPtx()
    {
        Job job = cudaJob("extern \"C\" __global__ void k(float* out) { *out = 7; }", {resultOf(7)});
        const auto compiled =
            m_worker->ask<Compiled>(CompileRequest{job.kernel.unit, m_device.capability, 0, {}, true});
        job.kernel.unit.language = Language::Ptx;
        job.kernel.unit.files = {{"check.ptx", Blob(compiled.ptx)}};
        VERIFY_STATUS(m_worker->measure(job), Status::Ok);
    }

    void asksToBeReplacedAfterAFailedAssertion()
    {
        VERIFY_STATUS(
            m_worker->measure(cudaJob("#include <cassert>\n__global__ void k(int n) { assert(n > 0); }", {}, {i32(0)})),
            Status::Crashed);
        QVERIFY(m_worker->mustBeReplaced);
    }
};

QTEST_GUILESS_MAIN(FeaturesTest)
#include "tst_features.moc"
