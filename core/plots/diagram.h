#pragma once

#include "volery/scenario/schema.h"

#include <map>
#include <optional>

namespace volery {

/// A plot as it is to be drawn, in its own units: all that the window, a figure and a video's frame
/// need to know. Its size follows the room for it, not the length of the run.
struct Diagram {
    enum class Kind { OverTime, AgainstMetric, AgainstParameter, Histogram };

    struct Point {
        double x = 0;
        double y = 0; ///< NaN for a gap.
        bool operator==(const Point&) const = default;
    };

    struct Axis {
        std::string label;
        std::string unit;
        Range range{0, 1};
        bool isLogarithmic = false;
        std::vector<double> ticks; ///< If there are none, the painter chooses round numbers.
        std::map<double, std::string> tickNames; ///< In place of their numbers.
    };

    /// What a curve is drawn with.
    struct Ink {
        int hue = 0;                ///< A place in the theme's palette, unless there is a colour.
        std::string colour;         ///< A group's, as "#rrggbb".
        bool isFromPalette = false; ///< Whether that colour may be shaded to suit the theme.
        int dash = 0;               ///< 0 for a solid line.
        std::optional<int> ghost;   ///< The pinned run that it belongs to.
    };

    enum class Form {
        Area, ///< Between the two branches of a loop.
        Dots, ///< Faint.
        Line,
        Rising, ///< Means, by rising x, as is the next.
        Falling,
        Bars,       ///< Each point is the start of a bin; the last only ends the one before.
        Head,       ///< The present sample.
        Replicates, ///< A faint dot for each run.
        Means,      ///< Dots on a line, with error bars.
        Rings,
        Crosses,
    };

    static bool isBranch(std::optional<Form> form)
    {
        return form == Form::Rising || form == Form::Falling;
    }

    struct Curve {
        std::string metric;
        Form form = Form::Line;
        Ink ink;
        bool isOnRight = false;
        std::vector<Point> points;
        std::vector<double> errors; ///< Of means, half of each point's interval; NaN for none.
    };

    /// Coloured cells of equal size that fill the axes.
    struct Map {
        Axis colours;
        int columns = 1;
        std::vector<double> values; ///< Row by row from the bottom; NaN leaves a cell empty.
    };

    /// A line of the legend.
    struct Entry {
        std::string label;
        Ink ink;
        std::optional<Form> sign; ///< Set if it is a key to this form, and not a metric.
        double value = 0;         ///< A metric's, at the present step; NaN if it is undefined.
        bool isShare = false;
        bool isOnRight = false;
    };

    struct Mark {
        double x = 0;
        double lastX = 0; ///< A drag of a slider is one mark over many steps.
        std::string text;
        bool isSwitch = false; ///< Of behaviour.
        bool operator==(const Mark&) const = default;
    };

    Kind kind = Kind::OverTime;
    std::string title;
    std::string subject; ///< What the entries of the legend are of, if they do not say.
    std::string note;    ///< What a reader must know, such as that a curve is smoothed.
    std::string method;  ///< What a figure adds about how the numbers were worked out.
    std::string remark;  ///< Shown within the axes, so that the layout stays as it comes and goes.
    Axis x;
    Axis left;
    std::optional<Axis> right;
    std::optional<Map> map;
    std::vector<Curve> curves; ///< From back to front.
    std::vector<Entry> legend;
    std::vector<Mark> marks;
    std::optional<double> present; ///< Where the run stands, if that is before its end.
};

} // namespace volery
