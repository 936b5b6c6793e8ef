#include "core/spec/starter_spec.h"
#include "core/spec/toml_spec.h"
#include "core/spec/toml_writer.h"
#include "tests/support/fixtures.h"

using namespace ks;
using namespace ks::test;

namespace {

struct Starter {
    QString text;
    QString dimensions;
    QString arguments;
    QString entry;
};

Starter starterFor(const std::string& name, std::string_view source, const std::string& kernel = {})
{
    const Scratch folder;
    folder.write("types.h", "#pragma once\ntypedef double real;\nstruct Pair { int a, b; };\nenum { RED, GREEN };");
    const std::filesystem::path file = writeStarterSpec({folder.write(name, source), kernel});
    const std::string text = readFile(file, maxSpecBytes);
    const KernelSpec spec = parseTomlSpec(text, file);
    QStringList dimensions;
    for (const Dimension& dimension : spec.dimensions)
        dimensions << QString::fromStdString(dimension.name + ":" + toText(dimension.values.front()));
    QStringList arguments;
    for (const ArgumentSpec& argument : spec.bench.arguments)
        arguments << QString::fromStdString(kindName(argument.kind, argument.type));
    return {QString::fromStdString(text), dimensions.join(' '), arguments.join(' '),
            QString::fromStdString(spec.bench.launch.entry)};
}

} // namespace

class StarterTest : public QObject {
    Q_OBJECT

private slots:
    void readsACudaKernel()
    {
        const Starter starter = starterFor("é k.cu", R"(
            #include "types.h"
            #ifndef ITEMS
            #define ITEMS 4
            #endif
            #define PAD 1
            #define TWICE(v) (2 * v)
            __global__ void scale_naive(float* a) {}
            extern "C" __global__ void __launch_bounds__(BLOCK_SIZE) scale(const real* __restrict__ a, __half2* out,
                unsigned long long* counts, float *plain, Pair* pairs, unsigned n, float alpha)
            {
                int i = blockIdx.x * blockDim.x + threadIdx.x, other = RED; // NOT_THIS
            #if FAST && defined(DEBUG)
                atomicAdd(&counts[0], warpSize);
            #endif
            #pragma unroll unroll_factor
                for (int j = 0; j < ITEMS + PAD; ++j)
                    out[i] = static_cast<float>(TWICE(a[i]) * alpha) + plain[i] * M_PI + other + n + pairs[i].a;
            })");
        QCOMPARE(starter.entry, "scale");
        QCOMPARE(starter.dimensions, "BLOCK_SIZE:64 FAST:0 ITEMS:2 unroll_factor:1");
        QCOMPARE(starter.arguments, "in_f64 out_f16 inout_u64 in_f32 inout_f32 u32 f32");
        VERIFY_CONTAINS(starter.text, R"toml(grid_x = "ceil_div(n, BLOCK_SIZE)")toml");
        VERIFY_CONTAINS(starter.text, R"(len = "n * 2")");
        VERIFY_CONTAINS(starter.text, "To tune PAD");
        VERIFY_CONTAINS(starter.text, R"(# entry = "scale_naive")");
    }

    void readsATemplateInANamespace()
    {
        const Starter starter = starterFor("k.cu", R"(
            __global__ void first() {}
            namespace ops { template <typename T, int TILE = 16, bool Padded>
            __global__ void flip(const T in[], T* out, int width, int height)
            {
                out[blockIdx.x * TILE + threadIdx.x] += in[blockIdx.y * TILE + threadIdx.y];
            } })",
                                           "flip");
        QCOMPARE(starter.entry, "ops::flip<float, {TILE}, {Padded}>");
        QCOMPARE(starter.dimensions, "Padded:false TILE:8");
        QCOMPARE(starter.arguments, "in_f32 inout_f32 i32 i32");
        VERIFY_CONTAINS(starter.text, R"(block_y = "TILE")");
    }

    void readsAnOpenClKernel()
    {
        const Starter starter = starterFor("k.cl", R"(
            kernel __attribute__((vec_type_hint(float4))) void sum(global const float4* a, local float* parts, global uint* out)
            {
                barrier(CLK_LOCAL_MEM_FENCE);
                out[get_global_id(0)] = 1;
            })");
        QCOMPARE(starter.dimensions, "block_x:64");
        QCOMPARE(starter.arguments, "in_f32 out_u32");
        VERIFY_CONTAINS(starter.text, "shared_bytes");
    }

    void refusesAndOverwritesNothing()
    {
        const Scratch folder;
        const std::filesystem::path source = folder.write("k.cu", "__global__ void add(void) {}");
        const std::filesystem::path existing = folder.write("kernel.toml", "mine");
        VERIFY_CONTAINS(errorOf([&] { writeStarterSpec({source}); }), "kernel.toml: the file exists");
        QCOMPARE(readFile(existing, mebibyte), "mine");
        VERIFY_CONTAINS(errorOf([&] { writeStarterSpec({source, "ad"}); }), "did you mean 'add'?");
        VERIFY_CONTAINS(errorOf([&] { writeStarterSpec({existing}); }), ".cu or .cl");
        VERIFY_CONTAINS(errorOf([] { starterFor("k.cu", "__global__ void declared(); void f() { ((("); }),
                        "no __global__");
    }
};

QTEST_GUILESS_MAIN(StarterTest)
#include "tst_starter.moc"
