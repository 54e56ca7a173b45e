#include "console.h"
#include "loading.h"
#include "subcommand.h"
#include "volery/base/signals.h"
#include "volery/io/drawings/arrangement.h"
#include "volery/io/drawings/scanner.h"
#include "volery/io/outputs.h"
#include "volery/scenario/editing.h"
#include "volery/scenario/ranges.h"
#include "volery/scenario/refusal.h"

#include <QString>

#include <fmt/core.h>

namespace volery {
namespace {

std::optional<double> numberOption(const Arguments& arguments, const std::string& option,
                                   std::string_view allowed, bool (*isAllowed)(double))
{
    const std::optional<std::string> text = arguments.value(option);
    if (!text)
        return {};
    Scanner scanner(*text);
    const std::optional<double> number = scanner.number();
    if (!number || !scanner.isAtEnd() || !isAllowed(*number))
        throw InputError(fmt::format("--{}: must be {}, not \"{}\".", option, allowed, *text));
    return number;
}

Vec2 sizeToFit(const std::string& text)
{
    Scanner scanner(text);
    const double width = scanner.number().value_or(0);
    const double height = scanner.take('x') || scanner.take('X') ? scanner.number().value_or(0) : 0;
    if (width <= 0 || height <= 0 || !scanner.isAtEnd())
        throw InputError(
            fmt::format("--fit: must be a width and a height such as 1200x800, not \"{}\".", text));
    return {width, height};
}

ImportOptions optionsFrom(const Arguments& arguments)
{
    if (arguments.has("fit") && arguments.has("scale"))
        throw InputError("Give --fit or --scale, not both.");
    const auto scale = numberOption(arguments, "scale", "a number above 0",
                                    [](double value) { return value > 0; });
    return {.scale = scale.value_or(1),
            .fit = arguments.has("fit") ? std::optional(sizeToFit(*arguments.value("fit")))
                                        : std::nullopt,
            .keepsOrigin = arguments.has("keep-origin"),
            .isWalkable = arguments.has("walkable")};
}

std::string counted(std::size_t count, std::string_view thing)
{
    return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

std::string listing(const Drawing& drawing)
{
    const std::vector<std::size_t> counts = shapeCounts(drawing);
    std::vector<std::size_t> depths;
    std::map<std::string, std::size_t> styles;
    std::string text;
    for (const Drawing::Part& part : drawing.parts) {
        const std::size_t count = counts[depths.size()];
        depths.push_back(part.parent ? depths[*part.parent] + 1 : 0);
        if (!part.shapes.empty())
            styles[part.style] += count;
        if (part.id.empty() && part.label.empty())
            continue;
        std::string name = std::string(2 * depths.back(), ' ') + part.title();
        if (!part.label.empty() && !part.id.empty() && part.id != part.label)
            name += fmt::format(" (id {})", part.id);
        text += fmt::format("{:<44} {}{}{}\n", name, counted(count, "shape"),
                            part.style.empty() ? "" : ", ", part.style);
    }
    text += text.empty() ? "By style:\n" : "\nBy style:\n";
    for (const auto& [style, count] : styles)
        text += fmt::format("{:<44} {}\n", style, counted(count, "shape"));
    return text;
}

/// Warnings about results that the user may not have intended.
std::vector<std::string> advice(const Drawing& drawing, const WallArrangement& arrangement,
                                const Arguments& arguments)
{
    std::vector<std::string> sentences;
    std::vector<std::string> layers;
    for (const Drawing::Part& part : drawing.parts) {
        if (!part.parent && part.shapes.empty())
            layers.push_back(part.title());
    }
    if (layers.size() > 1 && !arguments.has("select"))
        sentences.push_back(fmt::format("Everything became walls, with the layers {}. Choose with "
                                        "--select; --list shows all names.",
                                        listed(layers, "and")));
    if (arrangement.freeShare < 0.5 && !arguments.has("walkable"))
        sentences.push_back(fmt::format("The walls cover {:.0f}% of the world. If the shapes are "
                                        "the floor, add --walkable.",
                                        100 * (1 - arrangement.freeShare)));
    if (const double factor = lengthFactor(arrangement); factor != 1)
        sentences.push_back(fmt::format(
            "The free space is too {} for the default flock, so its lengths and speeds are "
            "multiplied by {}. Other behaviours keep their own; --fit 1200x800 suits them all.",
            factor < 1 ? "small" : "large", factor));
    return sentences;
}

ExitStatus importWalls(const Arguments& arguments)
{
    const std::filesystem::path input = *arguments.operand;
    const ImportOptions options = optionsFrom(arguments);
    const auto threshold = numberOption(arguments, "threshold", "from 0 to below 1",
                                        [](double value) { return value >= 0 && value < 1; });
    if (arguments.has("output") == arguments.has("list"))
        throw InputError("Give either -o SCENARIO or --list.\nSee volery-cli import --help.");
    if (threshold && formatOfDrawing(input) != DrawingFormat::Picture)
        throw InputError("--threshold is for pictures only.");

    const Drawing drawing = readDrawing(input, threshold.value_or(0.5));
    printWarnings(drawing.skipped);
    const PartChoice chosen
        = readingOption("select", [&] { return partsCalled(drawing, arguments.values("select")); });
    if (arguments.has("list")) {
        printResult(listing(drawing));
        return ExitStatus::Done;
    }

    const WallArrangement arrangement = arrange(drawing, chosen, options);
    if (arrangement.freeShare == 0)
        throw InputError("The walls would cover the whole world, and leave the agents no space.");
    const Schemas& schemas = loadCatalogue().schemas();
    Scenario scenario = scenarioFor(arrangement, schemas);
    // A file's name may be any bytes, but TOML must be UTF-8.
    scenario.title = QString::fromStdString(input.stem().string()).toStdString();
    validate(scenario, schemas);
    const std::string toml = toToml(scenario);
    if (toml.size() > limits::fileBytes)
        throw InputError(fmt::format("The scenario would be larger than the limit of {} MB.",
                                     limits::fileBytes >> 20));
    const Interruption interruption; // Once begun, the file is finished.
    Outputs outputs({input});
    OutputFile& output = outputs.open(*arguments.value("output"), FileKind::Scenario);
    output.write(toml);
    printWarnings(outputs.commit());

    printWarnings(arrangement.notes);
    printWarnings(advice(drawing, arrangement, arguments));
    printNote(fmt::format("{}: {} in a world of {:g} by {:g}\n", output.path().string(),
                          counted(scenario.walls.size(), "wall"), arrangement.worldSize.x(),
                          arrangement.worldSize.y()));
    return ExitStatus::Done;
}

} // namespace

Subcommand importCommand()
{
    return {
        "import",
        "FILE",
        "Make a scenario with the walls in an SVG, WKT or picture file",
        {{.name = "output", .valueName = "SCENARIO", .help = "The file to write", .letter = 'o'},
         {"list", "", "Show the layers, labels, ids and styles, and write nothing"},
         {"select", "NAME", "Keep only this layer, label, id or style; repeatable", true},
         {"walkable", "", "Take areas as free space, and the rest as wall"},
         {"fit", "WxH", "Make it as large as fits in this size"},
         {"scale", "K", "Multiply its lengths by K"},
         {"keep-origin", "", "Do not move its lower left corner to the origin"},
         {"threshold", "T",
          "In a picture, what is darker than this is wall (0 to 1; default 0.5)"}},
        importWalls};
}

} // namespace volery
