#pragma once

#include "volery/scenario/value.h"
#include "widgets/panels/setting.h"

#include <QWidget>

namespace volery {

/// Shows one value and asks for another. It never keeps a value of its own, so whatever is refused
/// springs back with the next `display`.
class Control : public QWidget {
    Q_OBJECT

public:
    enum class ValueState {
        Plain,
        Driven, ///< A ramp or an event has set it.
        Mixed   ///< The items differ in it, so the value is empty.
    };

    /// A slider with a number field, a list of choices, a tick box, a file or colour chooser or a
    /// field for text, as the setting says. `letter` marks the field of a vector's axis.
    static Control* make(const Setting& setting, const QString& letter = {});

    virtual void display(const Value& value, ValueState valueState) = 0;

    /// Makes a slider stop short of its ends.
    virtual void confine(const Range& /*reach*/) { }

signals:
    void requested(const volery::Value& value);
    void misread(const QString& reason);

    /// The requests between these two are one drag, and so one step of the history.
    void gestureBegan();
    void gestureEnded();
    void gestureCancelled();

protected:
    Control();
};

// The parts of `Control::make` that have files of their own.

Control* makeTextControl(const Setting& setting);

/// For text that wraps. Enter enters it, and Shift+Enter breaks the line.
Control* makeParagraphControl(const Setting& setting);

/// The schema's `colour` is the one that is shown while none is set.
Control* makeColourControl(const Setting& setting);
Control* makePictureControl(const Setting& setting);

} // namespace volery
