// The Play tab's buttons. A game is a seed and a letter for each click, which the server plays out.

export function listenToPlay(designer, signal) {
  const begin = (game) => ({ game, seed: Math.floor(Math.random() * 2 ** 32), clicks: "" });

  const onClick = ({ target }) => {
    const button = target.closest("#play button");
    if (!button) return;
    const { game, isUnderWay } = button.closest("#play").dataset;
    const newGame = () => designer.choose({ play: begin(game) });
    if (button.dataset.click) {
      const play = designer.options.play?.game === game ? designer.options.play : begin(game);
      designer.choose({ play: { ...play, clicks: play.clicks + button.dataset.click } });
      if (button.closest(".question")) document.getElementById("roll").focus({ preventScroll: true });
    } else if (isUnderWay) {
      const remedies = [{ label: "Start a new game", run: newGame }];
      designer.notice.show({ lines: ["This game is not over. Give it up?"], remedies, asks: true }, { anchor: () => button });
    } else {
      newGame();
    }
  };
  document.addEventListener("click", onClick, { signal });
}
