#pragma once

#include "volery/io/drawings/drawing.h"

#include <QWidget>

#include <memory>

class QComboBox;
class QTreeView;

namespace volery {

class PartModel;

/// The tick list of a drawing's layers or colours, which holds the choice of parts.
class PartList : public QWidget {
    Q_OBJECT

public:
    PartList();

    /// With everything ticked.
    void list(std::shared_ptr<const Drawing> drawing);

    const PartChoice& choice() const { return choice_; }
    void choose(const std::vector<std::size_t>& parts, bool isChosen);

    /// Ticks or unticks a part, and brings it into view.
    void toggle(std::size_t part);

signals:
    void changed();
    void pointedAt(const std::vector<std::size_t>& parts);

protected:
    void leaveEvent(QEvent* event) override;

private:
    void regroup();

    std::shared_ptr<const Drawing> drawing_ = std::make_shared<Drawing>();
    PartChoice choice_;
    PartModel* model_;
    QComboBox* grouping_;
    QTreeView* tree_;
};

} // namespace volery
