/** For a small canvas that is repainted on every frame. The option keeps it off the GPU, which the viewer needs. */
export function penFor(canvas: HTMLCanvasElement | null): CanvasRenderingContext2D | null | undefined {
  return canvas?.getContext("2d", { willReadFrequently: true });
}
