#include "app/cli/interruption.h"

#include <semaphore.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>

namespace ks::cli {
namespace {

constexpr std::array signalNumbers{SIGINT, SIGTERM, SIGHUP};
constexpr int shellSignalBase = 128;

sem_t wakeUp;
std::atomic<int> received = 0;

void note(int number)
{
    received = number;
    sem_post(&wakeUp);
}

} // namespace

Interruption::Interruption()
{
    sem_init(&wakeUp, 0, 0);
    for (const int number : signalNumbers) {
        // Under nohup, a hang-up stays ignored.
        if (std::signal(number, note) == SIG_IGN && number == SIGHUP)
            std::signal(number, SIG_IGN);
    }
    m_watcher = std::jthread([this](const std::stop_token& isDone) {
        while (sem_wait(&wakeUp) != 0) {
        }
        m_stop.request_stop();
        // Leaving abruptly is safe: the store is written in transactions, and workers go with their parent.
        for (int tick = 0; tick < 90 && !isDone.stop_requested(); ++tick)
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        if (!isDone.stop_requested())
            _exit(exitStatus());
    });
}

Interruption::~Interruption()
{
    for (const int number : signalNumbers) {
        if (std::signal(number, SIG_DFL) == SIG_IGN)
            std::signal(number, SIG_IGN);
    }
    m_watcher.request_stop();
    sem_post(&wakeUp);
}

int Interruption::exitStatus()
{
    return received == 0 ? 0 : shellSignalBase + received;
}

} // namespace ks::cli
