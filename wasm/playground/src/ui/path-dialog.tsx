import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { messageOf, visible } from "../text.ts";

export interface PathQuestion {
  title: string;
  verb: string;
  initial: string;
  /** Acts on the answer, or throws to say what is wrong with it. */
  accept(path: string): void;
}

export function PathDialog({ question, onClose }: { question: PathQuestion; onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const input = useRef<HTMLInputElement>(null);
  const problem = useSignal("");
  useLayoutEffect(() => {
    const { initial } = question;
    dialog.current?.showModal();
    input.current?.setRangeText(initial);
    input.current?.setSelectionRange(initial.lastIndexOf("/") + 1, initial.length);
  }, [question]);

  function submit(event: Event): void {
    try {
      question.accept(input.current?.value.trim() ?? "");
    } catch (error) {
      event.preventDefault();
      problem.value = `Cannot use this path: ${visible(messageOf(error))}.`;
    }
  }
  return (
    <dialog ref={dialog} onClose={onClose} aria-labelledby="dialog-title">
      <form method="dialog" onSubmit={submit}>
        <h2 id="dialog-title">{question.title}</h2>
        <label for="dialog-path">Path, with slashes for folders</label>
        <input id="dialog-path" ref={input} required autocomplete="off" autocapitalize="off" spellcheck={false} />
        <p class="error" role="alert">
          {problem}
        </p>
        <div class="actions">
          <button type="button" class="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button type="submit" class="button primary">
            {question.verb}
          </button>
        </div>
      </form>
    </dialog>
  );
}
