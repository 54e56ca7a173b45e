#pragma once

#include "volery/scenario/schema.h"
#include "widgets/editor/tools.h"

#include <QToolBar>

namespace volery {

class Editor;

/// The strip over the viewport: the options of the tool in use, and then whatever actions are
/// added.
class OptionsBar : public QToolBar {
public:
    explicit OptionsBar(Editor& editor);

    /// Puts buttons for `actions` at the start, while that tool is in use.
    void addButtons(ToolKind kind, const QList<QAction*>& actions, const QString& caption = {});

private:
    using Tools = std::function<bool(ToolKind, const ToolOptions&)>;

    void addShapeOptions();
    void addPlacingOptions();

    // Each option is shown while `shown` holds.
    void addField(const QString& caption, const QString& help, QWidget* field, const Tools& shown);
    void addNumber(const QString& caption, const QString& help, const Range& range, auto& value,
                   const Tools& shown);
    void addList(const QString& caption, const QString& help, const QStringList& choices,
                 auto& value, const Tools& shown);
    void addGroups(const Tools& shown);
    void addEdges();
    void addSpacing();

    Editor& editor_;
    Workspace& work_;
    std::vector<std::function<void()>> updates_;
};

} // namespace volery
