#pragma once

#include "widgets/editor/sketch.h"
#include "widgets/editor/workspace.h"

#include <QCoreApplication>

namespace volery {

/// What the left mouse button does. A press is followed by a `click`, or by `drag`s and a `drop`,
/// unless it is cancelled. tools.h says how to add one.
class Tool {
    Q_DECLARE_TR_FUNCTIONS(Tool)

public:
    explicit Tool(Workspace& workspace)
        : work(workspace)
    {
    }
    Tool(const Tool&) = delete;
    Tool& operator=(const Tool&) = delete;
    virtual ~Tool() = default;

    /// For the status line, a phrase each.
    virtual QStringList hints() const = 0;

    virtual void hover(const Pointer& /*pointer*/) { }
    virtual void press(const Pointer& /*pointer*/) { }
    virtual void drag(const Pointer& /*pointer*/) { }
    virtual void drop(const Pointer& /*pointer*/) { }
    virtual void click(const Pointer& /*pointer*/) { cancel(); }

    // Each of these says whether there was anything for it to do. If not, a double-click is a
    // press.
    virtual bool doubleClick(const Pointer& /*pointer*/) { return false; }
    virtual bool finish() { return false; } ///< Enter, or the right button.
    virtual bool erase() { return false; }  ///< Delete or Backspace.
    virtual bool cancel() { return false; }

    /// `isPointedAt` is whether the pointer is over the picture.
    virtual void paint(Sketch& /*sketch*/, bool /*isPointedAt*/) const { }

    /// If true, the editor leaves painting the selection to the tool.
    virtual bool paintsSelection() const { return false; }

    /// Shown beside the pointer.
    virtual QString dimensions() const { return {}; }
    virtual Qt::CursorShape cursor() const { return Qt::CrossCursor; }

    /// How many pixels the pointer may slip within a click.
    virtual double slack() const { return 4; }

protected:
    Workspace& work;
};

} // namespace volery
