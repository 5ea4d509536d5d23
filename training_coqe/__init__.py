"""Training: recipes, features, the Accelerate loop, distillation and the model card."""
