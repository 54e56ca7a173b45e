// The program behind `./dev validate`: volery-validate CHECKOUT [STUDY...]

#include "study.h"
#include "volery/base/error.h"
#include "volery/base/installation.h"

#include <QProcess>

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <sstream>

namespace volery::validation {
namespace {

namespace fs = std::filesystem;

std::string textOf(const fs::path& file)
{
    std::ostringstream text;
    if (!(text << std::ifstream(file).rdbuf()))
        throw RunError(fmt::format("{} cannot be read.", file.string()));
    return text.str();
}

void write(const fs::path& file, const std::string& text)
{
    fs::create_directories(file.parent_path());
    if (!(std::ofstream(file) << text << std::flush))
        throw RunError(fmt::format("{} cannot be written.", file.string()));
}

void draw(const Study& study, const Results& results, const fs::path& checkout)
{
    const fs::path data = installationFolder() / "tests/validation/data";
    for (const auto& [name, text] : results.data)
        write(data / (name + ".txt"), text);

    const fs::path sources = checkout / "tests/validation";
    QProcess gnuplot;
    gnuplot.setProcessChannelMode(QProcess::ForwardedChannels);
    gnuplot.setWorkingDirectory((checkout / "docs/validation").c_str());
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("GNUPLOT_LIB", QStringList{data.c_str(), (sources / "figures").c_str(),
                                                  (sources / "reference").c_str()}
                                          .join(':'));
    gnuplot.setProcessEnvironment(environment);
    gnuplot.start("gnuplot", {"-d", "style.gp", (study.name + ".gp").c_str()});
    if (!gnuplot.waitForFinished(-1) || gnuplot.exitStatus() != QProcess::NormalExit
        || gnuplot.exitCode() != 0)
        throw RunError(fmt::format("gnuplot did not draw the figures of {}.", study.name));
}

/// Returns how many requirements were missed.
std::ptrdiff_t carryOut(const Study& study, const fs::path& checkout)
{
    fmt::print(stderr, "Running {}...\n", study.name);
    const Results results = study.run(Effort::Full);
    const std::string table = tableOf(results.findings);
    fmt::print("\n{}\n\n{}\n", study.name, table);
    std::fflush(stdout);

    const fs::path page = checkout / "docs/validation.md";
    write(page, withTable(textOf(page), study.name, table));
    draw(study, results, checkout);
    return std::ranges::count(results.findings, false, &Finding::isMet);
}

int validate(const std::vector<std::string>& arguments)
{
    std::vector<Study> chosen;
    std::string names;
    for (const Study& study : studies()) {
        names += " " + study.name;
        if (arguments.size() == 1 || std::ranges::count(arguments, study.name) > 0)
            chosen.push_back(study);
    }
    if (arguments.empty() || chosen.size() + 1 < arguments.size()) {
        fmt::print(stderr, "Usage: ./dev validate [STUDY...]\nThe studies are:{}\n", names);
        return 2;
    }

    std::ptrdiff_t missed = 0;
    for (const Study& study : chosen)
        missed += carryOut(study, fs::absolute(arguments.front()));
    if (missed > 0)
        throw RunError(fmt::format("Required results that were missed: {}.", missed));
    fmt::print("Every required result is met. See docs/validation.md.\n");
    return 0;
}

} // namespace
} // namespace volery::validation

int main(int count, char** arguments)
{
    try {
        return volery::validation::validate({arguments + 1, arguments + count});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
