import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "../../../extension/engine/geometry";
import { ActionButton, type Action } from "./actions";

export function Section({
  title,
  actions = [],
  isDisabled,
  children,
}: {
  title: string;
  actions?: Action[];
  /** For all of its fields. */
  isDisabled?: boolean;
  children: ComponentChildren;
}): VNode {
  return (
    <section aria-label={title}>
      <h2>
        <span>{title}</span>
        {actions.map((action) => (
          <ActionButton action={action} />
        ))}
      </h2>
      <fieldset disabled={isDisabled}>{children}</fieldset>
    </section>
  );
}

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange(value: Value): void;
  /** Leaves out the visible label. */
  isBare?: boolean;
  isDisabled?: boolean;
  hint?: string;
}

function Labelled({
  label,
  isBare,
  hint,
  children,
}: Pick<FieldProps<never>, "label" | "isBare" | "hint"> & { children: ComponentChildren }): VNode {
  return (
    <label class="field" title={hint ?? label}>
      {!isBare && <span>{label}</span>}
      {children}
    </label>
  );
}

type TextElement = HTMLInputElement | HTMLTextAreaElement;

/** The page is drawn again for many reasons, and only a new value may replace what is being typed. */
function useText<Field extends TextElement>(text: string): { current: Field | null } {
  const field = useRef<Field>(null);
  useLayoutEffect(() => {
    if (field.current!.value !== text) field.current!.value = text;
    field.current!.dataset.value = text;
  }, [text]);
  return field;
}

/** Each letter is an edit at once, so the game shows it and the tab is marked as unsaved. What was refused is gone at the end. */
function liveText({ value, onChange }: FieldProps<string>): Record<string, (event: Event) => void> {
  const take = (event: Event): void => {
    if (!(event as InputEvent).isComposing) onChange((event.currentTarget as TextElement).value);
  };
  return {
    onInput: take,
    oncompositionend: take,
    onBlur: ({ currentTarget }) => ((currentTarget as TextElement).value = value),
  };
}

/** With `waits`, it gives its text only once that is finished, for where half of one would do harm. */
export function TextField(
  props: FieldProps<string> & { placeholder?: string; suggestions?: string[]; waits?: boolean },
): VNode {
  const { label, value, onChange, placeholder, suggestions, isDisabled, waits } = props;
  const finish = ({ currentTarget }: Event): void => {
    const field = currentTarget as TextElement;
    const typed = field.value;
    field.value = value;
    onChange(typed);
  };
  return (
    <Labelled {...props}>
      <input
        ref={useText<HTMLInputElement>(value)}
        aria-label={label}
        list={suggestions && `${label}-list`}
        placeholder={placeholder}
        disabled={isDisabled}
        spellcheck={false}
        {...(waits ? { onChange: finish } : liveText(props))}
      />
      {suggestions && (
        <datalist id={`${label}-list`}>
          {suggestions.map((each) => (
            <option value={each} />
          ))}
        </datalist>
      )}
    </Labelled>
  );
}

/** For a text that may have several lines. Shift+Enter begins another. */
export function LongTextField(props: FieldProps<string>): VNode {
  const { label, value, isDisabled } = props;
  return (
    <textarea
      ref={useText<HTMLTextAreaElement>(value)}
      rows={1}
      aria-label={label}
      disabled={isDisabled}
      spellcheck={false}
      {...liveText(props)}
    />
  );
}

export function NumberField(
  props: FieldProps<number> & { min?: number; max?: number; isFraction?: boolean },
): VNode {
  const { label, value, onChange, min = -Infinity, max = Infinity, isFraction, isDisabled } = props;
  return (
    <Labelled {...props}>
      <input
        ref={useText<HTMLInputElement>(String(value))}
        type="number"
        aria-label={label}
        min={props.min}
        max={props.max}
        step={isFraction ? "any" : 1}
        disabled={isDisabled}
        onChange={({ currentTarget: field }) => {
          const typed = field.valueAsNumber;
          field.value = String(value);
          if (Number.isFinite(typed))
            onChange(clamp(isFraction ? typed : Math.round(typed), min, max));
        }}
      />
    </Labelled>
  );
}

export function Choice<Value extends string>(
  props: FieldProps<Value> & { choices: readonly Value[]; names?: Record<string, string> },
): VNode {
  const { label, value, onChange, choices, names, isDisabled } = props;
  return (
    <Labelled {...props}>
      <select
        aria-label={label}
        value={value}
        disabled={isDisabled}
        onChange={({ currentTarget }) => {
          onChange(currentTarget.value as Value);
          // After a choice with the mouse, the keys are the editor's again.
          if (!currentTarget.dataset.hasKeys) currentTarget.blur();
        }}
        onKeyDown={({ currentTarget }) => (currentTarget.dataset.hasKeys = "yes")}
        onPointerDown={({ currentTarget }) => delete currentTarget.dataset.hasKeys}
      >
        {choices.map((choice) => (
          <option value={choice}>{names?.[choice] ?? choice}</option>
        ))}
      </select>
    </Labelled>
  );
}

interface SliderProps extends FieldProps<number> {
  min: number;
  max: number;
  step: number;
  /** The value as it is shown. */
  text: string;
  /** Called when the slider is let go. `onChange` is called while it moves. */
  onEnd?(): void;
  /** Called for Escape while it is held. */
  onCancel?(): void;
}

export function Slider(props: SliderProps): VNode {
  const { label, value, min, max, step, text, onChange, onEnd, onCancel, isDisabled } = props;
  const grip = useRef<"free" | "held" | "cancelled">("free");
  // One that ends where it began has no change event.
  const letGo = (): void => {
    grip.current = "free";
    onEnd?.();
  };
  return (
    <Labelled {...props}>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={text}
        min={min}
        max={max}
        step={step}
        value={value}
        disabled={isDisabled}
        onInput={({ currentTarget: field }) => {
          if (grip.current === "cancelled") field.value = String(value);
          else onChange(field.valueAsNumber);
        }}
        onChange={onEnd}
        onPointerDown={() => (grip.current = "held")}
        onPointerUp={letGo}
        onBlur={letGo}
        onKeyDown={({ key }) => {
          if (key !== "Escape" || grip.current !== "held" || !onCancel) return;
          grip.current = "cancelled";
          onCancel();
        }}
      />
      <output>{text}</output>
    </Labelled>
  );
}
