#pragma once

#include <QColor>
#include <QStringList>

#include <vector>

namespace volery {

struct FrameData;

/// One line of the inspector's table.
struct ReadoutLine {
    enum class Kind {
        Heading, ///< Its cells name the columns below it.
        Plain,
        Idle, ///< A rule or limit that does nothing at this step.
        Total,
        Note,
    };
    enum class Sign { None, Dot, Perimeter, Arrow, Dashes };

    Kind kind = Kind::Plain;
    QString label;
    QStringList cells; ///< They end at the right edge, a column each.
    QString help;
    Sign sign = Sign::None;
    QColor colour;

    bool operator==(const ReadoutLine&) const = default;
};

/// The values of the inspected agent, which must be alive, and the account of its next step.
std::vector<ReadoutLine> readoutOf(const FrameData& frameData);

} // namespace volery
