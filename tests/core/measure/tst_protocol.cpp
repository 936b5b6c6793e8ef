#include "core/measure/nvidia_hardware.h"
#include "core/measure/protocol.h"
#include "tests/support/fixtures.h"

using namespace ks;

class ProtocolTest : public QObject {
    Q_OBJECT

    static Job sampleJob()
    {
        return {.kernel = {{.files = {{"k.cu", Blob("source"), {{1, 0}}}}, .macros = {{"n", "2"}}, .entries = {"k"}},
                           {{.entry = "k", .arguments = {BufferIndex{0}, Scalar{ElementType::F32, 0.5}}}}},
                .buffers = {{.name = "a", .length = 25'000, .data = Blob(std::string(100'000, '\xf5'))}}};
    }

    static QString errorFrom(const std::string& bytes)
    {
        return test::errorOf([&] {
            ReplyDecoder decoder;
            decoder.feed(bytes);
            while (decoder.next()) {
            }
        });
    }

private slots:
    void requestsSurviveAnyCutAndSendDataOnce()
    {
        const Job job = sampleJob();
        RequestEncoder encoder;
        const std::string first = encoder.encode(MeasureRequest{{job}, 1.5});
        const std::string second = encoder.encode(MeasureRequest{{job}, 1.5});
        QVERIFY(first.size() > 100'000 && second.size() < 1000);

        for (const std::size_t piece : {1, 7, 4096}) {
            const std::string stream = first + second;
            RequestDecoder decoder;
            int received = 0;
            for (std::size_t at = 0; at < stream.size(); at += piece) {
                decoder.feed(std::string_view(stream).substr(at, piece));
                for (; const std::optional<Request> request = decoder.next(); ++received) {
                    const Job& copy = std::get<MeasureRequest>(*request).candidate.job;
                    QVERIFY(canonicalBytes(copy) == canonicalBytes(job));
                    QVERIFY(copy.buffers[0].data.bytes() == job.buffers[0].data.bytes());
                }
            }
            QCOMPARE(received, 2);
        }
    }

    void skipsAGreetingButNoLaterText()
    {
        ReplyDecoder decoder;
        decoder.feed("Welcome to the cluster\n" + encodeReply(Hello{.backEnd = "cuda"}));
        QCOMPARE(std::get<Hello>(*decoder.next()).backEnd, "cuda");
        VERIFY_CONTAINS(errorFrom(encodeReply(Hello{}) + "You have new mail today\n"), "no message");
        VERIFY_CONTAINS(errorFrom(std::string(100'000, 'y')), "no message");
    }

    void namesAVersionMismatch()
    {
        std::string frame = encodeReply(Hello{});
        frame[4] = 99;
        VERIFY_CONTAINS(errorFrom(frame), "version mismatch: the other side speaks protocol 99");
    }

    void refusesACachedBinaryThatIsCutShort()
    {
        const std::string bytes = encodeCompiled({.binary = "machine code", .kernels = {{.entry = "k"}}});
        QCOMPARE(decodeCompiled(bytes).binary, "machine code");
        for (std::size_t size = 0; size < bytes.size(); ++size)
            VERIFY_CONTAINS(test::errorOf([&] { decodeCompiled(bytes.substr(0, size)); }), "damaged");
    }

    void keysFollowWhatMattersOnly()
    {
        const auto changesKey = [](const std::function<void(Job&)>& edit) {
            Job job = sampleJob();
            edit(job);
            return canonicalBytes(job) != canonicalBytes(sampleJob());
        };
        QVERIFY(changesKey([](Job& job) { job.kernel.unit.files[0].text = Blob("edited"); }));
        QVERIFY(changesKey([](Job& job) { job.buffers[0].data = Blob("other"); }));
        QVERIFY(changesKey([](Job& job) { job.sampling.coldCache = false; }));
        QVERIFY(changesKey([](Job& job) { job.tolerances.absolute = 0; }));
        QVERIFY(!changesKey([](Job& job) { job.kernel.unit.searchedFolders = {"/moved"}; }));
    }

    void findsAnNvidiaGpuOnTheBus()
    {
        const test::Scratch bus;
        QVERIFY(!hasNvidiaGpu(bus.path("absent")));
        bus.write("audio/vendor", "0x10de\n");
        bus.write("audio/class", "0x040300\n");
        QVERIFY(!hasNvidiaGpu(bus.path()));
        bus.write("gpu/vendor", "0x10de\n");
        bus.write("gpu/class", "0x030200\n");
        QVERIFY(hasNvidiaGpu(bus.path()));
    }
};

QTEST_GUILESS_MAIN(ProtocolTest)
#include "tst_protocol.moc"
