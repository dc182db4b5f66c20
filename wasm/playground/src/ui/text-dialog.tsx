import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { messageOf, visible } from "../text.ts";
import { Dialog, dialog } from "./dialog.tsx";

interface Question {
  title: string;
  label: string;
  verb: string;
  initial: string;
  /** Acts on the answer, or throws to say what is wrong with it. */
  accept(answer: string): void;
}

export function askForText(question: Question): void {
  dialog.value = <TextDialog {...question} />;
}

function TextDialog({ title, label, verb, initial, accept }: Question) {
  const input = useRef<HTMLInputElement>(null);
  const problem = useSignal("");
  useLayoutEffect(() => {
    input.current?.setRangeText(initial);
    input.current?.setSelectionRange(initial.lastIndexOf("/") + 1, initial.length);
  }, [initial]);

  function submit(event: Event): void {
    try {
      accept(input.current?.value.trim() ?? "");
    } catch (error) {
      event.preventDefault();
      problem.value = `Cannot use this: ${visible(messageOf(error))}.`;
    }
  }
  return (
    <Dialog title={title} verb={verb} onSubmit={submit}>
      <label for="dialog-text">{label}</label>
      <input
        id="dialog-text"
        type="text"
        ref={input}
        required
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
      />
      <p class="error" role="alert">
        {problem}
      </p>
    </Dialog>
  );
}
