#include "fixtures.h"

#include "volery/scenario/assignments.h"
#include "volery/scenario/toml_text.h"

namespace volery {

const Schemas& testSchemas()
{
    using enum ParameterType;
    static const Schemas schemas{
        {.name = "standard",
         .markers = {MarkerKind::Attractor, MarkerKind::Obstacle, MarkerKind::Predator},
         .parameters
         = {{.key = "cohesion", .initial = 0.005, .allowed = {0, 10}},
            {.key = "neighbour_radius", .initial = 80, .allowed = {0, 1e6}},
            {.key = "min_speed", .initial = 1, .allowed = {0, 100}, .notAbove = "max_speed"},
            {.key = "max_speed", .initial = 3, .allowed = {0, 100}},
            {.key = "falloff", .type = Choice, .choices = {"none", "inverse-square"}}}},
        {.name = "trail-maker",
         .dimensions = {2},
         .markers = {MarkerKind::Food},
         .parameters = {{.key = "cohesion", .initial = 1, .allowed = {0, 10}},
                        {.key = "decay", .initial = 0.1, .allowed = {0, 1}, .perGroup = false},
                        {.key = "sensors", .type = Integer, .initial = 3, .allowed = {1, 9}},
                        {.key = "exclusive", .type = Flag}}},
    };
    return schemas;
}

const std::string_view richToml = R"(format = 2
title = "Two \"rooms\""
description = "One line.\nAnother."
behaviour = "standard"
seed = 9007199254740991
dt = 0.1
steps = 2000

[world]
size = [600, 400]
edges = "reflect"
capacity = 5000

[walls]
contact = "slide"

[metrics]
link_distance = 60

[view]
colour_by = "heading"
centre = [10, 20]

[parameters.standard]
cohesion = 0.005
falloff = "inverse-square"

[parameters.trail-maker]
exclusive = true

[[group]]
name = "herd"
count = 380
colour = "#4cc9f0"
region = { shape = "circle", centre = [200, 300], radius = 80 }
heading = 0
parameters.standard = { max_speed = 2 }

[[group]]
name = "scouts"
agents = [[210, 400, 1, 0], [215, 310.5, 1, -0.25]]

[[wall]]
name = "door"
shape = "doorway"
points = [[300, 0], [300, 400]]
thickness = 10
width = 80
at = 0.5

[[wall]]
id = 3
shape = "polygon"
points = [[0, 0], [90, 0], [90, 90], [0, 90]]
holes = [[[10, 10], [20, 10], [20, 20]]]

[[marker]]
name = "hawk"
kind = "predator"
position = [500, 200]
radius = 120
strength = 0.5
group = "scouts"

[[zone]]
name = "out"
kind = "exit"
shape = "rectangle"
centre = [550, 200]
size = [60, 200]

[[ramp]]
parameter = "parameters.standard.cohesion"
points = [[0, 0.005], [1000, 0.02]]

[[plot]]
x = "parameters.standard.cohesion"
y = ["spread", "milling"]

[[event]]
step = 500
set = { "walls.enabled" = false }

[[event]]
step = 600
insert.wall = { id = 4, name = "post", shape = "circle", centre = [5, 5], radius = 2 }

[[event]]
step = 600
release = { group = 1, count = 10 }

[[event]]
step = 700
remove = { wall = 4 }

[[event]]
step = 800
remove = { agents = [3, 4] }

[[event]]
step = 900
restart = true
)";

Scenario parsed(std::string_view toml)
{
    return parseScenario(toml, "test.toml", testSchemas()).scenario;
}

SetValues setting(const std::vector<std::string>& assignments)
{
    SetValues edit;
    for (const std::string& text : assignments)
        edit.assignments.push_back(parseAssignment(text, {}, testSchemas()));
    return edit;
}

std::string refusalOf(const std::function<void()>& action)
{
    try {
        action();
        return "accepted";
    } catch (const InputError& error) {
        return error.what();
    }
}

void PrintTo(const Scenario& scenario, std::ostream* stream)
{
    *stream << toToml(scenario);
}

void PrintTo(const Value& value, std::ostream* stream)
{
    *stream << inlineToml(value);
}

} // namespace volery
