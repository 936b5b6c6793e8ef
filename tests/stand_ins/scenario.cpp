#include "tests/stand_ins/scenario.h"

#include <cstdlib>
#include <fstream>
#include <iostream>

namespace ks::stand_in {

bool scenarioHas(std::string_view word)
{
    const char* words = std::getenv("KSCOPE_STAND_IN");
    return words && (' ' + std::string(words) + ' ').find(' ' + std::string(word) + ' ') != std::string::npos;
}

void require(bool rule, std::string_view complaint)
{
    if (rule)
        return;
    std::cerr << "stand-in: " << complaint << '\n';
    std::abort();
}

void journal(const std::string& line)
{
    if (const char* file = std::getenv("KSCOPE_STAND_IN_JOURNAL"))
        std::ofstream(file, std::ios::app) << line << '\n';
}

Tracing& tracing()
{
    static Tracing shared;
    return shared;
}

} // namespace ks::stand_in
