#pragma once

#include "core/base/installation.h"
#include "core/measure/protocol.h"
#include "tests/support/fixtures.h"

#include <QProcess>

#include <algorithm>

namespace ks::test {

/// Drives one worker process directly.
class WorkerClient {
public:
    explicit WorkerClient(const std::string& backEnd, const std::map<QString, QString>& variables = {},
                          const std::filesystem::path& workingFolder = {})
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const auto& [name, value] : variables)
            environment.insert(name, value);
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(QString::fromStdString(workingFolder));
        process.start(QString::fromStdString(programPath("kscope-" + backEnd)), QStringList());
        hello = std::get<Hello>(receive());
    }

    ~WorkerClient()
    {
        process.kill();
        process.waitForFinished();
    }

    void send(const Request& request) { process.write(QByteArray::fromStdString(m_encoder.encode(request))); }

    /// Throws Error where the worker ends, or is silent for five minutes.
    Reply receive()
    {
        for (;;) {
            m_decoder.feed(process.readAllStandardOutput().toStdString());
            if (std::optional<Reply> reply = m_decoder.next())
                return *reply;
            if (!process.waitForReadyRead(300'000))
                throw Error("the worker is silent: " + process.readAllStandardError().toStdString());
        }
    }

    /// Throws Error for a Failure or a Crash.
    template <class Answer>
    Answer ask(const Request& request)
    {
        stages.clear();
        streamed.clear();
        send(request);
        for (;;) {
            const Reply reply = receive();
            if (const auto* stage = std::get_if<Stage>(&reply))
                stages.push_back(*stage);
            else if (const auto* samples = std::get_if<Samples>(&reply))
                streamed.insert(streamed.end(), samples->milliseconds.begin(), samples->milliseconds.end());
            else if (const auto* failure = std::get_if<Failure>(&reply))
                throw Error(failure->message);
            else if (const auto* crash = std::get_if<Crash>(&reply))
                throw Error("crash: " + crash->message + '\n' + process.readAllStandardError().toStdString());
            else
                return std::get<Answer>(reply);
        }
    }

    DeviceInfo open(bool eventTimer = false) { return ask<DeviceInfo>(OpenDevice{0, eventTimer}); }

    Measurement measure(const Job& job, std::optional<double> best = {})
    {
        const auto measured = ask<Measured>(MeasureRequest{{job}, best});
        mustBeReplaced = measured.replaceWorker;
        return measured.measurements.at(0);
    }

    /// Returns once the worker is about to launch the job, which may never end.
    void launch(const Job& job)
    {
        send(MeasureRequest{{job}});
        for (Reply reply; !std::holds_alternative<Stage>(reply) || std::get<Stage>(reply) != Stage::Launching;)
            reply = receive();
    }

    bool passed(Stage stage) const { return std::ranges::count(stages, stage) > 0; }

    QProcess process;
    Hello hello;
    std::vector<Stage> stages; ///< Of the last request, as is `streamed`.
    std::vector<float> streamed;
    bool mustBeReplaced = false;

private:
    RequestEncoder m_encoder;
    ReplyDecoder m_decoder;
};

inline QString text(const std::string& utf8)
{
    return QString::fromStdString(utf8);
}

inline Scalar i32(std::int64_t value)
{
    return {ElementType::I32, value};
}

} // namespace ks::test

/// Fails where the hardware is there but cannot be used.
#define SKIP_WITHOUT_DEVICE(backEnd)                                                                                   \
    do {                                                                                                               \
        const auto list = ks::test::WorkerClient(backEnd).ask<ks::DeviceList>(ks::ListDevices{});                      \
        QVERIFY2(!list.unusable, list.whyNone.c_str());                                                                \
        if (list.devices.empty())                                                                                      \
            QSKIP(list.whyNone.c_str());                                                                               \
    } while (false)

#define VERIFY_STATUS(measurement, expected)                                                                           \
    do {                                                                                                               \
        const ks::Measurement& outcome = (measurement);                                                                \
        QVERIFY2(outcome.status == (expected),                                                                         \
                 (std::string(nameOf(outcome.status)) + ": " + outcome.message).c_str());                              \
    } while (false)
