#include "app/gui/space/filter_box.h"

#include "app/gui/common/qt_text.h"
#include "app/gui/common/theme.h"
#include "core/workspace/workspace.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QPainter>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QStringListModel>

namespace ks::gui {

FilterBox::FilterBox(Workspace& workspace, QWidget* parent)
    : QLineEdit(parent), m_workspace(workspace), m_names(new QStringListModel(this)),
      m_completer(new QCompleter(m_names, this))
{
    setAccessibleName(tr("Filter"));
    setClearButtonEnabled(true);
    m_completer->setWidget(this);
    m_completer->setCaseSensitivity(Qt::CaseInsensitive);
    m_pause.setInterval(350);
    m_pause.setSingleShot(true);

    connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this, &FilterBox::complete);
    connect(this, &QLineEdit::textChanged, this, &FilterBox::check);
    connect(this, &QLineEdit::textEdited, this, &FilterBox::offerCompletions);
    connect(this, &QLineEdit::textEdited, &m_pause, qOverload<>(&QTimer::start));
    connect(&m_pause, &QTimer::timeout, this, &FilterBox::apply);
    connect(this, &QLineEdit::editingFinished, this, [this] {
        apply();
        m_drafting = false;
    });
    connect(this, &QLineEdit::returnPressed, this, [this] {
        if (m_mistake)
            emit refused(*m_mistake);
    });
    connect(&workspace, &Workspace::filterChanged, this, &FilterBox::showFilter);
    connect(&workspace, &Workspace::columnsChanged, this, &FilterBox::gatherNames);
    gatherNames();
}

QString FilterBox::underlinedText() const
{
    const auto [begin, end] = mistakeSpan();
    return text().mid(begin, end - begin);
}

void FilterBox::showFilter()
{
    if (m_applying)
        return;
    m_pause.stop();
    m_drafting = false;
    setText(qs(m_workspace.filter()));
}

void FilterBox::gatherNames()
{
    const auto& document = m_workspace.document();
    setEnabled(document != nullptr);
    setPlaceholderText(tr("Filter"));
    if (!document)
        return;

    QStringList names;
    for (const std::string& function : functionNames())
        names << qs(function) + '(';
    for (const std::string& name : document->spec->scope.names())
        names << qs(name);
    for (const Column& column : m_workspace.columns())
        names << qs(column.name);
    names.removeDuplicates();
    names.sort(Qt::CaseInsensitive);
    m_names->setStringList(names);

    for (const Dimension& dimension : document->spec->dimensions) {
        if (dimension.values.size() > 1)
            setPlaceholderText(
                tr("Filter, such as %1 != %2").arg(qs(dimension.name), qs(toLiteral(dimension.values[0]))));
    }
    check();
}

void FilterBox::check()
{
    m_mistake.reset();
    try {
        if (m_workspace.document() && !text().trimmed().isEmpty())
            parseFilter(text().toStdString(), *m_workspace.document()->spec, m_workspace.columns());
    } catch (const ExpressionError& mistake) {
        m_mistake = mistake;
    } catch (const Error& mistake) {
        m_mistake.emplace(mistake.cause(), mistake.where(), 0, text().toUtf8().size());
    }
    setToolTip(m_mistake ? plainToolTip(qs(m_mistake->cause())) : QString());
    update();
}

void FilterBox::apply()
{
    m_pause.stop();
    const std::string filter = text().trimmed().toStdString();
    if (m_mistake || filter == m_workspace.filter())
        return;
    const QScopedValueRollback applying(m_applying, true);
    if (std::exchange(m_drafting, true))
        m_workspace.amendFilter(filter);
    else
        m_workspace.setFilter(filter);
}

QString FilterBox::wordBeforeCursor() const
{
    static const QRegularExpression lastWord(R"(\w*$)");
    return lastWord.match(text().left(cursorPosition())).captured();
}

void FilterBox::offerCompletions()
{
    const QString word = wordBeforeCursor();
    m_completer->setCompletionPrefix(word);
    if (word.isEmpty() || (m_completer->completionCount() == 1 && m_completer->currentCompletion() == word)) {
        m_completer->popup()->hide();
        return;
    }
    const QRect underWord(cursorRect().center().x() - fontMetrics().horizontalAdvance(word) - 4, 0,
                          m_completer->popup()->sizeHintForColumn(0) + 40, height());
    m_completer->complete(underWord);
}

void FilterBox::complete(const QString& name)
{
    cursorBackward(true, static_cast<int>(wordBeforeCursor().size()));
    insert(name);
    m_completer->popup()->hide();
}

void FilterBox::keyPressEvent(QKeyEvent* event)
{
    QAbstractItemView* popup = m_completer->popup();
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    const bool hasChoice = popup->currentIndex().isValid();
    if (popup->isVisible() && (event->key() == Qt::Key_Tab || (isEnter && hasChoice))) {
        complete(hasChoice ? popup->currentIndex().data().toString() : m_completer->currentCompletion());
        return;
    }
    if (isEnter)
        popup->hide();
    QLineEdit::keyPressEvent(event);
}

std::pair<qsizetype, qsizetype> FilterBox::mistakeSpan() const
{
    if (!m_mistake)
        return {};
    const auto position = [bytes = text().toUtf8()](std::size_t byte) {
        return QString::fromUtf8(bytes.left(static_cast<qsizetype>(byte))).size();
    };
    // A text that ends too early has its mistake past the end; the last character stands for it.
    const qsizetype begin = std::min(position(m_mistake->begin()), text().size() - 1);
    return {begin, std::max(position(m_mistake->end()), begin + 1)};
}

void FilterBox::paintEvent(QPaintEvent* event)
{
    QLineEdit::paintEvent(event);
    if (!m_mistake)
        return;

    // The cursor is the only clue to how far the text has scrolled.
    const auto advance = [this](qsizetype length) { return fontMetrics().horizontalAdvance(text().left(length)); };
    const int origin = cursorRect().center().x() + 1 - advance(cursorPosition());
    const auto [begin, end] = mistakeSpan();
    const int baseline = (height() + fontMetrics().height()) / 2;
    QPolygon wave;
    for (int x = origin + advance(begin); x <= origin + advance(end); x += 2)
        wave << QPoint(x, baseline + (wave.size() % 2 == 0 ? 1 : -1));

    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(toneColor(Tone::Bad, palette()), 1.3));
    painter.drawPolyline(wave);
}

} // namespace ks::gui
