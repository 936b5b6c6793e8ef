#include "core/run/job/job_resolver.h"
#include "core/spec/toml_spec.h"
#include "tests/support/fixtures.h"

#include <fmt/format.h>

using namespace ks;
using namespace ks::test;

namespace {

template <typename Element>
std::string bytesOf(const std::vector<Element>& elements)
{
    return {reinterpret_cast<const char*>(elements.data()), elements.size() * sizeof(Element)};
}

std::string npy(std::string_view type, std::string_view shape, const std::string& elements, bool isFortran = false)
{
    const std::string header = fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': ({}), }}\n", type,
                                           isFortran ? "True" : "False", shape);
    return std::string("\x93NUMPY\x01\0", 8) + static_cast<char>(header.size()) + '\0' + header + elements;
}

QString macrosOf(const CompileUnit& unit)
{
    QStringList macros;
    for (const auto& [name, value, isHidden] : unit.macros)
        macros << QString::fromStdString(fmt::format("{}={}", name, value));
    return macros.join(' ');
}

/// A folder with k.cu, and specs of it.
class Project : public Scratch {
public:
    explicit Project(std::string_view source) { write("k.cu", source); }

    /// `rest` goes on in [kernel].
    std::shared_ptr<const KernelSpec> spec(std::string_view rest) const
    {
        const std::string text = fmt::format("[kernel]\nname = 'k'\nsource = 'k.cu'\n{}", rest);
        return std::make_shared<KernelSpec>(parseTomlSpec(text, path("kernel.toml")));
    }

    JobResolver resolver(std::string_view rest) const { return {spec(rest), "cuda"}; }

    Job jobWith(std::string_view arguments) const
    {
        return resolver(fmt::format("[dims.n]\nvalues = [4]\n[bench]\nargs = [{}]", arguments)).job({0});
    }
};

} // namespace

class JobTest : public QObject {
    Q_OBJECT

private slots:
    void definesOnlyWhatTheCodeNames()
    {
        const Project project("#include \"detail/a.cuh\"\n// remark\ntemplate <int tm> void k() { \"quoted\"; "
                              "f(block_x, off, M, tm, SUM); }");
        project.write("detail/a.cuh", "#include \"b.cuh\"\n");
        project.write("detail/b.cuh", "#include \"a.cuh\"\n#if flag\nkind x;\n_Pragma(\"unroll steps\")\n#endif\n");
        const JobResolver resolver = project.resolver(R"(entry = "k<{tm}, {M}>"
            [constants]
            M = 7
            [dims]
            block_x = { values = [64] }
            flag = { values = [true] }
            kind = { values = ["float4"] }
            off = { values = [1], macro = false }
            quoted = { values = [1] }
            remark = { values = [1] }
            steps = { values = [2] }
            tm = { values = [16] }
            [defines]
            SUM = "tm + M"
            UNUSED = 1)");
        const CompileUnit unit = resolver.units().unit(Config(8));
        QCOMPARE(macrosOf(unit), "block_x=64 flag=1 kind=float4 steps=2 SUM=23");
        QCOMPARE(unit.entries, std::vector<std::string>{"k<16, 7>"});
        QCOMPARE(unit.files.size(), 3);
        QCOMPARE(unit.files[2].name, "detail/b.cuh");
        QCOMPARE(unit.files[2].includes.at(0).file, 1);
    }

    void sharesAUnitAmongLaunchOnlyConfigs()
    {
        const Project project("void k() { f(tm); }");
        const JobResolver resolver =
            project.resolver("[dims]\nblock_x = { values = [32, 64] }\ntm = { values = [1, 2] }");
        const auto key = [&resolver](const Config& config) { return canonicalBytes(resolver.job(config).kernel.unit); };
        QCOMPARE(key({0, 0}), key({1, 0}));
        QVERIFY(key({0, 0}) != key({0, 1}));
        QCOMPARE(resolver.job({1, 0}).kernel.launches.at(0).block, (Dim3{64, 1, 1}));
    }

    void findsHeadersInFoldersAndWatchesMissingOnes()
    {
        const Project project(
            "#include <a.h>\n  #  include \"b.h\" // found by -I\n#include \"gone.h\"\n/*\n#include \"c.h\"\n*/");
        project.write("one/a.h", "");
        project.write("two words/b.h", "");
        project.write("c.h", "");
        const auto spec =
            project.spec("include_dirs = ['one']\noptions = ['-Itwo words', '-O3']\n[dims.n]\nvalues = [1]");
        const CompileUnit unit = UnitResolver(spec, "cuda").unit({0});
        QCOMPARE(unit.options, std::vector<std::string>{"-O3"});
        QCOMPARE(unit.files.at(0).includes.size(), 2);
        QCOMPARE(unit.searchedFolders.at(1), project.path("one").string());
        QCOMPARE(filesOf(*spec), (std::vector{project.path("gone.h"), project.path("k.cu"), project.path("one/a.h"),
                                              project.path("two words/b.h")}));
    }

    void hashesWhatMattersAndReadsFilesOnce()
    {
        const Project project("#include \"a.h\"\nvoid k() { f(n); }\n");
        project.write("a.h", "int a;\n");
        const std::string dims = "[dims.n]\nvalues = [1]\n";
        const auto snapshot = std::make_shared<FileSnapshot>();
        const std::string hash = JobResolver(project.spec(dims), "cuda", snapshot).sourceHash();

        QCOMPARE(project.resolver("[dims.n]\nvalues = [1, 2]").sourceHash(), hash);
        QVERIFY(project.resolver(dims + "[bench]\ngrid_y = 2").sourceHash() != hash);
        const Project moved("\xEF\xBB\xBF#include \"a.h\"\r\nvoid k() { f(n); }\r\n");
        moved.write("a.h", "int a;\r\n");
        QCOMPARE(canonicalBytes(moved.resolver(dims).job({0})), canonicalBytes(project.resolver(dims).job({0})));

        project.write("a.h", "int b;\n");
        QVERIFY(project.resolver(dims).sourceHash() != hash);
        QCOMPARE(JobResolver(project.spec(dims), "cuda", snapshot).sourceHash(), hash);
    }

    void refusesADimensionThatReachesNothing()
    {
        const Project project("void k() { f(TM, USED); }");
        const auto refusal = [&project](const std::string& rest) {
            return errorOf([&] { project.resolver("[dims.tm]\nvalues = [1, 2]\n" + rest).refuseIdleDimensions(); });
        };
        VERIFY_CONTAINS(refusal(""), "kernel.toml:5: the dimension 'tm' reaches neither");
        VERIFY_CONTAINS(refusal("[constraints]\nexprs = ['tm > 0']\n[bench]\nflops = 'tm'"), "k.cu says 'TM'");
        VERIFY_CONTAINS(refusal("[defines]\nUNUSED = 'tm'"), "reaches neither");
        VERIFY_CONTAINS(refusal("[tiling]\norder = 'swizzle-row'\nwidth = 'tm'\naxes = [{ name = 'M', extent = 4 }]"),
                        "reaches neither");
        QCOMPARE(refusal("[defines]\nUSED = 'tm'"), "");
        QCOMPARE(refusal("[derived]\ntwice = '2 * tm'\n[bench]\ngrid_x = 'twice'"), "");
        QCOMPARE(refusal("[bench]\nargs = [{ kind = 'i32', value = 'tm' }]"), "");
        QCOMPARE(refusal("[[bench.then]]\nentry = 'finish<{tm}>'"), "");
        QCOMPARE(refusal("[tiling]\norder = 'row-major'\naxes = [{ name = 'M', extent = 4, tile = 'tm' }]"), "");
    }

    void resolvesArgumentsAndLaunches()
    {
        const Project project("float table[3]; void k() {}");
        const Job job = project
                            .resolver(R"([dims.n]
            values = [6]
            [bench]
            grid_z = "n"
            cluster_z = 2
            shared_bytes = "n * 4"
            repeats = 9
            args = [{ kind = "in_f32", len = 3, symbol = "table" }, { kind = "in_u8", len = "n", modulo = 5 },
                    { kind = "out_f16", len = 2, fill = 0, name = "sums" }, { kind = "len_of", of = 1 },
                    { kind = "f64", value = "n / 4.0" }]
            [[bench.then]]
            entry = "finish"
            pass = [2, 3])")
                            .job({0});

        QCOMPARE(job.kernel.unit.symbols, std::vector<std::string>{"table"});
        QCOMPARE(job.kernel.unit.entries, (std::vector<std::string>{"k", "finish"}));
        QCOMPARE(job.buffers.size(), 3);
        QVERIFY(job.buffers[0].seed != job.buffers[1].seed);
        QCOMPARE(job.buffers[1].modulo, 5);
        QVERIFY(job.buffers[2].role == BufferRole::Out && job.buffers[2].fill && job.buffers[2].name == "sums");
        QCOMPARE(job.sampling.repeats, 9);

        const Launch& first = job.kernel.launches.at(0);
        QVERIFY(first.grid == (Dim3{1, 1, 6}) && first.cluster == (Dim3{1, 1, 2}) && first.sharedBytes == 24);
        QCOMPARE(first.arguments.size(), 4);
        QCOMPARE(std::get<BufferIndex>(first.arguments[0]).index, 1);
        QVERIFY(std::get<Scalar>(first.arguments[2]).value == Number(std::int64_t{6}));
        QVERIFY(std::get<Scalar>(first.arguments[3]).value == Number(1.5));
        QCOMPARE(job.kernel.launches.at(1).arguments.size(), 2);
        QCOMPARE(std::get<BufferIndex>(job.kernel.launches[1].arguments[0]).index, 2);
    }

    void takesContentsFromFilesAndGenerators()
    {
        const Project project("void k() {}");
        const std::string floats = bytesOf<float>({1, 2, 3, 4});
        project.write("a.npy", npy("<f4", "2, 2", floats));
        project.write("raw.bin", floats);
        const Job job = project.jobWith(R"({ kind = "inout_f32", file = "a.npy", expect = "raw.bin" },
                                           { kind = "in_i16", len = 3, generate = "i * 1.5 - 1" })");
        QCOMPARE(job.buffers.at(0).length, 4);
        QCOMPARE(job.buffers[0].data.bytes(), floats);
        QCOMPARE(job.buffers[0].expected.bytes(), floats);
        QCOMPARE(job.buffers.at(1).data.bytes(), bytesOf<std::int16_t>({-1, 0, 2}));
    }

    void refusesBadArguments()
    {
        const Project project("void k() {}");
        const auto refusal = [&project](std::string_view arguments) {
            return errorOf([&] { project.jobWith(arguments); });
        };
        VERIFY_CONTAINS(refusal("{ kind = 'i8', value = 'n * 100' }"), "kernel.toml:7: i8 cannot hold 400");
        VERIFY_CONTAINS(refusal("{ kind = 'in_f32', len = 'n - 4' }"), "len is 0");
        VERIFY_CONTAINS(refusal("{ kind = 'in_f64', len = '2 ** 62' }"), "no device holds");
        VERIFY_CONTAINS(refusal("{ kind = 'in_f32', len = 'n', generate = 'i' }"), "the same for every config");
        VERIFY_CONTAINS(refusal("{ kind = 'in_f32', file = 'none.npy' }"), "none.npy: cannot read");

        const std::string sixteen(16, '\0');
        const auto refusalOfFile = [&](const std::string& bytes, std::string_view type = "f32") {
            project.write("a.npy", bytes);
            return refusal(fmt::format("{{ kind = 'in_{}', len = 'n', file = 'a.npy' }}", type));
        };
        VERIFY_CONTAINS(refusalOfFile(npy("<f8", "2,", sixteen)), "NumPy's type 'f8', not elements of f32");
        VERIFY_CONTAINS(refusalOfFile(npy("<i4", "4,", sixteen)), "not elements of f32");
        VERIFY_CONTAINS(refusalOfFile(npy("<f2", "8,", sixteen), "bf16"), "not elements of bf16");
        VERIFY_CONTAINS(refusalOfFile(npy("<u2", "8,", sixteen), "bf16"), "holds 8 elements, but argument 0 has 4");
        VERIFY_CONTAINS(refusalOfFile(npy(">f4", "4,", sixteen)), "big-endian");
        VERIFY_CONTAINS(refusalOfFile(npy("<f4", "2, 2", sixteen, true)), "Fortran order");
        VERIFY_CONTAINS(refusalOfFile(npy("<f4", "5,", sixteen)), "needs 20 bytes");
        VERIFY_CONTAINS(refusalOfFile(npy("|O", "4,", sixteen)), "plain numbers");
        VERIFY_CONTAINS(refusalOfFile("1,2,3,4"), "no .npy file");
    }

    void runsTheReferenceAgainOnlyForMacrosThatReachIt_data()
    {
        QTest::addColumn<QString>("source");
        QTest::addColumn<bool>("reaches");
        const auto row = [](const char* source, bool reaches) {
            QTest::newRow(QByteArray(source).simplified()) << source << reaches;
        };
        row("void ref() {}", false);
        row("#ifndef n\n#define n 1\n#endif\nconstexpr int twice = 2 * n; static_assert(n > 0); void ref() {}", false);
        row("template <int A = 1, int B> struct Tile { int at[n]; };\n#define STEP (n + 1)\nvoid ref() {}", false);
        row("extern \"C\" { namespace a { int unused() { return n; } void ref() {} } }", false);
        row("typedef struct { int at[n]; } Pack; void ref() { struct Other x; }", false);
        row("struct Pack { int at[n]; } pack; void ref() { f(pack); }", true);
        row("void ref() { f(n); }", true);
        row("void ref() {\n#if n > 1\nf();\n#endif\n}", true);
        row("#define STEP (n + 1)\nint step() { return STEP; } void ref() { step(); }", true);
        row("#if n > 1\ntypedef float real;\n#else\ntypedef double real;\n#endif\nvoid ref() { real x; }", true);
        row("enum Sizes { step = n }; void ref() { f(step); }", true);
        row("constexpr int one = 1, step = n; void ref() { f(step); }", true);
        row("A operator+(A, A) { return A(n); } void ref() { a + b; }", true);
        row("MAKE(step, n) void other() {} void ref() { step(); }", true);
        row("#define JOIN(a, b) a##b\nint step1() { return n; } void ref() { JOIN(step, 1)(); }", true);
        row("void ref() {} void odd() {\n#if A\n{\n#else\n{\n#endif\n} }", true);
    }

    void runsTheReferenceAgainOnlyForMacrosThatReachIt()
    {
        QFETCH(QString, source);
        QFETCH(bool, reaches);
        const Project project("__global__ void __launch_bounds__(n) k() { f(n); }\n" + source.toStdString());
        const JobResolver resolver = project.resolver("[dims.n]\nvalues = [1, 2]\n[reference]\nentry = 'ref'");
        QCOMPARE(macrosOf(resolver.job({1}).reference->unit), "n=2");
        QCOMPARE(resolver.job({0}).referenceKey != resolver.job({1}).referenceKey, reaches);
        QCOMPARE(resolver.job({0}).sharedMacro, reaches ? "n" : "");
    }

    void aReferenceSharesOnlyMacrosThatVary()
    {
        const Project project("#include <kernelscope/tile.h>\nint tuned() { return n; } void k() { float x = n; }\n"
                              "void fixed() { T x = one + SIZE; } void derived() { f(TWICE); } void led() { CALL(); }\n"
                              "void planned() { ks_plan(); }");
        const auto sharedBy = [&](std::string_view entry) {
            constexpr std::string_view tables = R"([dims.n]
                values = [1, 2]
                [dims.one]
                values = [1]
                [dims.depth]
                values = [1, 2]
                [defines]
                T = "'float'"
                SIZE = "64 * one"
                TWICE = "2 * n"
                CALL = "'tuned'"
                [tiling]
                axes = [{ name = "N", extent = 64, tile = "n" }])";
            const JobResolver resolver = project.resolver(fmt::format("{}\n[reference]\nentry = '{}'", tables, entry));
            return QString::fromStdString(resolver.job({0, 0, 0}).sharedMacro);
        };
        QCOMPARE(sharedBy("fixed"), "");
        QCOMPARE(sharedBy("derived"), "TWICE");
        QCOMPARE(sharedBy("led"), "n");
        QCOMPARE(sharedBy("fixed<{depth}>"), "depth");
        QCOMPARE(sharedBy("planned"), "kernelscope/tile.h");
    }

    void theExamplesRunTheirReferenceOnce()
    {
        for (const char* name : {"matmul", "reduction", "stencil", "vocabulary", "tensor-gemm", "faulty-swizzle"}) {
            const std::filesystem::path file = sourceFolder() / "resources/examples" / name / "kernel.toml";
            const auto spec = std::make_shared<const KernelSpec>(parseTomlSpec(readFile(file, maxSpecBytes), file));
            Config last;
            for (const Dimension& dimension : spec->dimensions)
                last.push_back(dimension.values.size() - 1);
            for (const std::string& backEnd : backEndsOf(*spec)) {
                const JobResolver resolver(spec, backEnd);
                resolver.refuseIdleDimensions();
                QVERIFY2(resolver.job(Config(last.size())).referenceKey == resolver.job(last).referenceKey, name);
                QCOMPARE(resolver.job(last).sharedMacro, "");
            }
        }
    }

    void takesTheGridFromThePlan()
    {
        const Project project("#include <kernelscope/tile.h>\nvoid k() {}");
        const JobResolver resolver = project.resolver(R"([dims.planes]
            values = [1, 4]
            [tiling]
            axes = [{ name = "N", extent = 151936, tile = 2 }]
            order = "row-major"
            planes_per_cube = "planes"
            [bench]
            args = [{ kind = "trace" }])");
        QCOMPARE(resolver.job({0}).kernel.launches.at(0).grid, (Dim3{37984, 2, 1}));
        QCOMPARE(resolver.job({1}).kernel.launches.at(0).block, (Dim3{32, 4, 1}));
        VERIFY_CONTAINS(macrosOf(resolver.job({0}).kernel.unit), "KS_TILES_0=75968");
        QCOMPARE(resolver.job({0}).buffers.at(0).bytes(), idleTraceBytes);
        QVERIFY(resolver.job({0}, Tracing::On).buffers.at(0).length > 75968);
    }

    void saysWhatSourceIsMissing()
    {
        const Project project("");
        const auto spec = project.spec("[dims.n]\nvalues = [1]");
        QCOMPARE(backEndsOf(*spec), std::vector<std::string>{"cuda"});
        VERIFY_CONTAINS(errorOf([&] { JobResolver(spec, "opencl"); }), "no source for OpenCL");
        project.write("k.cu", std::string_view("\xFF\xFEv\0", 4));
        VERIFY_CONTAINS(errorOf([&] { JobResolver(spec, "cuda"); }), "UTF-16");
    }

    void givesACompileCommandThatWorks()
    {
        if (runProgram("/bin/sh", {"-c", "command -v nvcc"}).exitCode != 0)
            QSKIP("nvcc is not on the PATH");
        const Project project(
            "#include <it's $(here).h>\n#include <kernelscope/tile.h>\n"
            "template <int N> __global__ void k(int* out) { *out = N + tm + width + here + ks_unit(); }");
        project.write("a b/it's $(here).h", "constexpr int here = 1;");
        const JobResolver resolver = project.resolver(R"(entry = "k<{n}>"
            include_dirs = ["a b"]
            [dims]
            n = { values = [5] }
            tm = { values = [1] }
            width = { values = ["'$'"] })");
        const std::string command = resolver.units().compileCommand(Config(3), 80);
        const ProgramResult result = runProgram("/bin/sh", {"-c", "cd \"$0\" && " + command, project.path()});
        QVERIFY2(result.exitCode == 0, qPrintable(result.err));
        QVERIFY(readFile(project.path("k.cubin"), mebibyte).find("_Z1kILi5EEvPi") != std::string::npos);
    }

    void givesACompileCommandForOpenClToo()
    {
        if (runProgram("/bin/sh", {"-c", "command -v clang"}).exitCode != 0)
            QSKIP("clang is not on the PATH");
        const Project project("#include <kernelscope/tile.h>\nkernel void k(global int* out) { *out = width; }");
        const UnitResolver resolver(project.spec("language = 'opencl'\n[dims.width]\nvalues = [3]"), "opencl");
        const ProgramResult result =
            runProgram("/bin/sh", {"-c", "cd \"$0\" && " + resolver.compileCommand({0}), project.path()});
        QVERIFY2(result.exitCode == 0 && exists(project.path("k.bc")), qPrintable(result.err));
    }
};

QTEST_GUILESS_MAIN(JobTest)
#include "tst_job.moc"
