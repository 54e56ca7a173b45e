#pragma once

#include "widgets/inspector/readout.h"

#include <QWidget>

namespace volery {

/// Paints a readout. Its numbers change with every frame, which labels in a layout would follow
/// neither quickly nor without shifting.
class ReadoutTable : public QWidget {
public:
    ReadoutTable();

    void setLines(std::vector<ReadoutLine> lines);

    /// A line of text for each, with tabs between the cells.
    QString text() const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    int heightOf(const ReadoutLine& line) const;
    void paintLine(QPainter& painter, const ReadoutLine& line, QRect area, int column) const;

    std::vector<ReadoutLine> lines_;
};

} // namespace volery
