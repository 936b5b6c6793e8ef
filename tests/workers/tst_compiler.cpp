#include "core/measure/source_text.h"
#include "tests/workers/worker_client.h"

using namespace ks;
using namespace ks::test;

/// NVRTC and the PTX assembler, run for real with no driver.
class CompilerTest : public QObject {
    Q_OBJECT

    static CompileUnit unitOf(const std::string& source, const std::string& entry = "k",
                              const std::vector<Macro>& macros = {})
    {
        return {.files = {{"kernel.cu", Blob(source)}}, .macros = macros, .entries = {entry}};
    }

    Compiled compile(const CompileUnit& unit, int capability = 80, bool listing = false)
    {
        return m_worker->ask<Compiled>(CompileRequest{.unit = unit, .capability = capability, .listing = listing});
    }

    std::optional<WorkerClient> m_worker;

private slots:
    void initTestCase()
    {
        if (!std::filesystem::exists(programPath("kscope-cuda")))
            QSKIP("kscope-cuda is not built");
        QVERIFY(m_worker.emplace("cuda").hello.compiler.starts_with("NVRTC "));
    }

    void reportsATemplatesNameParametersAndResources()
    {
        const Compiled compiled = compile(unitOf(R"(
            namespace ns { template <class T, int N> __global__ void k(const T* __restrict__ in, T* out, unsigned n) {
                __shared__ T tile[N];
                tile[threadIdx.x] = in[n];
                __syncthreads();
                *out = tile[n];
            } })",
                                                 "ns::k<float, 32 * 32>"),
                                          90, true);
        QCOMPARE(text(compiled.failure), "");
        const KernelInfo& kernel = compiled.kernels.at(0);
        QVERIFY(kernel.loweredName.starts_with("_ZN2ns1kIfLi1024"));
        QCOMPARE(kernel.parameterTypes, (std::vector<std::string>{"float const*", "float*", "unsigned int"}));
        QCOMPARE(kernel.sharedBytes, 4096U);
        QCOMPARE(kernel.barriers, 1U);
        QVERIFY(kernel.registers > 0);
        VERIFY_CONTAINS(text(compiled.ptx), ".target sm_90");
        VERIFY_CONTAINS(text(compiled.input), "__shared__ T tile[N];");
    }

    void onlyIncludesThatNothingPrecedesArePrecompiled()
    {
        CompileUnit unit = unitOf("/* #include <a>\n#include <b> */\n// note\n#include <c> // why\n#include \"own.h\"\n"
                                  "#include <e> /*\n#include <f>\n*/\n#define CHANGES_THE_NEXT\n#include <g>\n");
        unit.files[0].includes = {{5, 1}};
        unit.files.push_back({"own.h", Blob("#pragma once\n#include \"own.h\"\n#include <d>\n"), {{2, 1}}});
        QCOMPARE(leadingToolkitIncludes(unit), "#include <c>\n#include <d>\n#include <e>\n");
        QCOMPARE(leadingToolkitIncludes(unitOf("#if 0\n#include <a>\n#endif")), "");
        QCOMPARE(leadingToolkitIncludes(unitOf("// goes on \\\n#include <a>")), "");
    }

    void precompiledHeadersChangeNoCodeAndNoMessage()
    {
        const std::string source = "#include <cstdint>\n#include <mma.h>\n"
                                   "__global__ void k(half* x, uint32_t i) { x[i] = __float2half(n); }";
        const auto unitWith = [&](const char* value) { return unitOf(source, "k", {{"n", value}}); };
        const Compiled plain = compile(unitWith("1"));
        QVERIFY(compile(unitWith("2")).binary != plain.binary);
        const auto holdsHeaders = [](const std::filesystem::path& open) {
            return read_symlink(open).string().find(".pch") != std::string::npos;
        };
        const std::filesystem::directory_iterator openFiles("/proc/" + std::to_string(m_worker->process.processId()) +
                                                            "/fd");
        QCOMPARE(std::ranges::any_of(openFiles, holdsHeaders), m_worker->hello.compiler >= "NVRTC 12.8");

        const Compiled again = compile(unitWith("1"));
        QVERIFY(again.binary == plain.binary);
        QVERIFY2(again.log.find("precompiled") == std::string::npos, again.log.c_str());
        VERIFY_CONTAINS(text(compile(unitWith("nonsense")).failure), "kernel.cu(3)");
    }

    void readsTheLaunchBoundOfPtx()
    {
        CompileUnit unit = unitOf(".version 8.0\n.target sm_80\n.address_size 64\n.visible .entry k() // .maxntid 1\n"
                                  "/* .maxntid 32 */ .maxntid 0x40, 2\n.minnctapersm 2\n{ ret; }");
        unit.language = Language::Ptx;
        QCOMPARE(compile(unit).kernels.at(0).launchBound, 128U);
    }

    void ndebugTurnsAssertsOff()
    {
        const std::string source = "#include <cassert>\n__global__ void k(int* x) { assert(*x); }";
        const auto asserts = [&](const CompileUnit& unit) {
            const Compiled compiled = compile(unit, 80, true);
            return !compiled.failure.empty() || text(compiled.ptx).contains("assertfail");
        };
        QVERIFY(asserts(unitOf(source)));
        QVERIFY(!asserts(unitOf("#define NDEBUG\n" + source)));
        QVERIFY(!asserts(unitOf(source, "k", {{"NDEBUG", "1"}})));
    }

    void reportsSpills()
    {
        CompileUnit unit = unitOf(R"(extern "C" __global__ void k(volatile float* a) {
            float held[64];
            for (int i = 0; i < 64; ++i) held[i] = a[i];
            for (int i = 0; i < 64; ++i) a[i] = held[63 - i];
        })");
        QCOMPARE(compile(unit).kernels.at(0).spillBytes, 0U);
        unit.options = {"--maxrregcount=24"};
        const KernelInfo kernel = compile(unit).kernels.at(0);
        QCOMPARE(kernel.registers, 24U);
        QVERIFY(kernel.spillBytes > 0 && kernel.stackBytes > 0);
    }

    void hidesMacrosFromTheToolkitAndShowsThemToUsersHeaders()
    {
        CompileUnit unit =
            unitOf("#include <mma.h> // tensor cores\n#include <cuda_bf16.h>\n#include \"detail/load.cuh\"\n"
                   "#include \"detail/load.cuh\"\n__global__ void k(T* out) { *out = load() + n; }",
                   "k", {{"width", "4"}, {"T", "float"}, {"n", "2"}});
        unit.files[0].includes = {{3, 1}, {4, 1}};
        unit.files.push_back(
            {"detail/load.cuh", Blob("#pragma once\n#include <cuda_fp16.h>\n#if width != 4\n#error hidden\n"
                                     "#endif\n__device__ T load() { return width; }")});
        QCOMPARE(text(compile(unit).failure), "");
    }

    void offersStandardHeaders()
    {
        const Compiled compiled = compile(unitOf(R"(
            #include <cstdint>
            #include <stdint.h>
            #include <cassert>
            #include <cfloat>
            #include <climits>
            #include <math.h>
            #include <stdio.h>
            #include <type_traits>
            #include <cuda/std/cstdint>
            static_assert(sizeof(std::int64_t) == 8 && std::is_same_v<uint8_t, unsigned char> && UINT32_MAX > INT_MAX);
            __global__ void k(float* out, uint32_t n) { assert(n); printf("%u", n); *out = fminf(INFINITY, FLT_MAX); })"));
        QCOMPARE(text(compiled.failure), "");
    }

    void compilesCooperativeGroupsAndCub()
    {
        const Compiled compiled = compile(unitOf(R"(
            #include <cstdint>
            #include <utility>
            #include <cooperative_groups.h>
            #include <cub/warp/warp_reduce.cuh>
            constexpr int twice(int number) { return 2 * number; }
            __global__ void k(uint64_t* out) {
                __shared__ cub::WarpReduce<int>::TempStorage room;
                *out = cub::WarpReduce<int>(room).Sum(twice(std::move(N)) + cooperative_groups::this_thread_block().size());
            })",
                                                 "k", {{"N", "4"}}));
        QCOMPARE(text(compiled.failure), "");
    }

    void namesTheUsersFileLineAndClashingDimension()
    {
        CompileUnit unit =
            unitOf("#if 0\n#include <mma.h>\n#endif\n#include \"a.cuh\"\n", "k", {{"n", "2"}, {"m", "3"}});
        unit.files[0].includes = {{4, 1}};
        unit.files.push_back({"dé tail/a.cuh", Blob("#include <cuda_fp16.h>\n\n__global__ void k(int n) {}")});
        const QString failure = text(compile(unit).failure);
        VERIFY_CONTAINS(failure, "dé tail/a.cuh(3)");
        VERIFY_CONTAINS(failure, "(on this line, 'n' is a macro for 2)");
    }

    void listsTheFoldersSearchedForAMissingHeader()
    {
        CompileUnit unit = unitOf("\n#include \"absent.cuh\"\n", "k", {{"n", "2"}});
        unit.searchedFolders = {"/specs/gemm"};
        const QString failure = text(compile(unit).failure);
        VERIFY_CONTAINS(failure, "kernel.cu(2)");
        VERIFY_CONTAINS(failure, "absent.cuh");
        VERIFY_CONTAINS(failure, "searched /specs/gemm, /");
    }

    void findsNoHeaderInTheWorkingFolder()
    {
        const Scratch folder;
        WorkerClient worker("cuda", {}, folder.write("stray.h", "__global__ void k() {}").parent_path());
        for (const char* source : {"#include <stray.h>\n", "#define NAME \"stray.h\"\n#include NAME\n"}) {
            const CompileRequest request{.unit = unitOf(source), .capability = 80};
            VERIFY_CONTAINS(text(worker.ask<Compiled>(request).failure), "stray.h");
        }
    }

    void explainsAnUnknownEntryOrOption()
    {
        CompileUnit unit = unitOf("__global__ void gemm() {}", "gem");
        VERIFY_CONTAINS(text(compile(unit).failure),
                        "kernel.cu: no one kernel or variable answers to a name in the spec (gem)");
        unit.entries = {"gemm"};
        QVERIFY(compile(unit).kernels.at(0).parameterTypes.empty());
        unit.options = {"--fastest"};
        VERIFY_CONTAINS(text(compile(unit).failure), "--fastest");
    }

    void givesEqualBinariesWhereAMacroIsUnused()
    {
        const std::string source = "__global__ void k(int* out) { *out = A; }";
        const std::string binary = compile(unitOf(source, "k", {{"A", "1"}, {"B", "1"}})).binary;
        QVERIFY(binary == compile(unitOf(source, "k", {{"A", "1"}, {"B", "2"}})).binary);
        QVERIFY(binary != compile(unitOf(source, "k", {{"A", "2"}, {"B", "1"}})).binary);
    }

    void compilesForAnArchitecturesOwnFeatures()
    {
        CompileUnit unit = unitOf("__global__ void k() {}");
        unit.capability = "9.0a";
        VERIFY_CONTAINS(text(compile(unit, 90, true).ptx), ".target sm_90a");
    }

    void assemblesPtx()
    {
        const std::string source = "extern \"C\" __global__ void k(float* out, int n, float x) { out[n] = x; }";
        const std::string ptx = compile(unitOf(source), 80, true).ptx;
        CompileUnit unit{.language = Language::Ptx, .files = {{"kernel.ptx", Blob(ptx)}}, .entries = {"k"}};
        const Compiled compiled = compile(unit, 90);
        QCOMPARE(text(compiled.failure), "");
        QVERIFY(compiled.binary.starts_with("\177ELF"));
        QCOMPARE(compiled.kernels.at(0).parameterTypes, (std::vector<std::string>{".param .u64", "int", "float"}));
        QVERIFY2(compiled.kernels.at(0).registers > 0, compiled.log.c_str());

        unit.entries = {"kk"};
        VERIFY_CONTAINS(text(compile(unit).failure), "did you mean 'k'?");
        unit.files[0].text = Blob(".version 8.0\n.target sm_80\nnonsense\n");
        const QString failure = text(compile(unit).failure);
        VERIFY_CONTAINS(failure, "kernel.ptx");
        VERIFY_CONTAINS(failure, "line 3");
    }
};

QTEST_GUILESS_MAIN(CompilerTest)
#include "tst_compiler.moc"
