#include "core/space/row_source.h"
#include "core/spec/toml_spec.h"

#include <iostream>

int main(int /*argc*/, char** argv)
{
    const auto spec =
        std::make_shared<ks::KernelSpec>(ks::parseTomlSpec(ks::readFile(argv[1], ks::maxSpecBytes), argv[1]));
    std::cout << ks::indexRows(spec, spec->constraints)->count().toString() << '\n';
}
