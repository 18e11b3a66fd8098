import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";
import { clamp } from "../../../extension/engine/geometry";
import { ActionButton, type Action } from "./actions";
import { useTyping } from "./use-typing";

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

export function TextField(
  props: FieldProps<string> & { placeholder?: string; suggestions?: string[] },
): VNode {
  const { label, value, onChange, placeholder, suggestions, isDisabled } = props;
  return (
    <Labelled {...props}>
      <input
        aria-label={label}
        list={suggestions && `${label}-list`}
        placeholder={placeholder}
        disabled={isDisabled}
        spellcheck={false}
        {...useTyping<HTMLInputElement>(value, onChange)}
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
  const { label, value, onChange, isDisabled } = props;
  return (
    <textarea
      rows={1}
      aria-label={label}
      disabled={isDisabled}
      spellcheck={false}
      {...useTyping<HTMLTextAreaElement>(value, onChange)}
    />
  );
}

export function NumberField(
  props: FieldProps<number> & { min?: number; max?: number; isFraction?: boolean },
): VNode {
  const { label, value, onChange, min = -Infinity, max = Infinity, isFraction, isDisabled } = props;
  const enter = (text: string): void => {
    const typed = parseFloat(text);
    if (Number.isFinite(typed)) onChange(clamp(isFraction ? typed : Math.round(typed), min, max));
  };
  return (
    <Labelled {...props}>
      <input
        type="number"
        aria-label={label}
        min={props.min}
        max={props.max}
        step={isFraction ? "any" : 1}
        disabled={isDisabled}
        {...useTyping<HTMLInputElement>(String(value), enter)}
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
