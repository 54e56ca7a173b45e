#pragma once

#include "widgets/panels/rampable.h"

#include <QEvent>
#include <QToolButton>

namespace volery {

class Document;

/// Asks the main window for the ramp editor, so that a panel need not know of it.
class RampRequest : public QEvent {
public:
    explicit RampRequest(Rampable wanted);
    static Type eventType();

    Rampable number;
};

/// At the end of a number's row. It opens the ramp editor, and is lit while a ramp drives the row.
class RampButton : public QToolButton {
public:
    /// `setting` must outlive it.
    RampButton(const Setting& setting, const Document& document);

    void refresh();

protected:
    void nextCheckState() override { }
    void paintEvent(QPaintEvent* event) override;

private:
    void choose();
    void request(const Rampable& number);

    const Setting& setting_;
    const Document& document_;
};

} // namespace volery
